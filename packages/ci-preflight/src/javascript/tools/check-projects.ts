/**
 * A script for `node --eval`, taking TypeScript's module and then tsconfig files. `tsc --build` has to
 * write a project's declarations before it can check the next; this reads the sources instead, as
 * editors do, and prints what tsc would.
 */
export const CHECK_PROJECTS = `
const [typescript, ...configs] = process.argv.slice(1);
const ts = require(typescript);
const declarations = new Map();
const print = (errors) => {
  if (errors.length > 0) process.exitCode = 2;
  process.stdout.write(ts.formatDiagnostics(errors, ts.createCompilerHost({})));
};
const configHost = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: (error) => print([error]) };
for (const config of configs) {
  const project = ts.getParsedCommandLineOfConfigFile(config, {}, configHost);
  if (!project) continue;
  const { fileNames: rootNames, options, projectReferences, errors: configFileParsingDiagnostics } = project;
  const host = ts.createCompilerHost(options);
  const parse = host.getSourceFile;
  host.useSourceOfProjectReferenceRedirect = () => true;
  host.getSourceFile = (file, how, ...rest) => {
    if (!file.endsWith(".d.ts")) return parse(file, how, ...rest);
    const key = file + JSON.stringify(how);
    if (!declarations.has(key)) declarations.set(key, parse(file, how, ...rest));
    return declarations.get(key);
  };
  print(ts.getPreEmitDiagnostics(ts.createProgram({ rootNames, options, projectReferences, configFileParsingDiagnostics, host })));
}
`;
