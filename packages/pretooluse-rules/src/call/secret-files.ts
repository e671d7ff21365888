import { readFileSync, statSync } from "node:fs";
import { agentCredentialFiles, isAgentCredentialFile, type User } from "@anu/agent-hooks/hook";
import { baseName } from "@anu/shell-analysis";
import { names } from "./paths.ts";

/** Where other tools keep their logins, in anyone's home folder. */
const CREDENTIALS = [
  /\/\.aws(?:\/(?:credentials|\*+|(?:sso|cli)\/cache.*))?$/,
  /\/\.config\/gcloud\/(?:\w*credentials\b.*|access_tokens\.db)$/,
  /\/\.azure\/(?:accessTokens|msal_token_cache)\.\w+$/,
  /\/\.(?:kube\/config|docker\/config\.json|config\/gh\/hosts\.yml)$/,
  /\/\.(?:netrc|git-credentials|pypirc|pgpass|gnupg\/private-keys.*)$/,
];
const PUBLIC_IN_SSH = /\.pub$|^(?:known_hosts|authorized_keys|allowed_signers|config)/;
const TEMPLATE =
  /[._-](?:example|sample|template|tmpl|tpl|dist|defaults?|schema)\b|\.(?:[cm]?[jt]s|md)$/i;

/** `.pem` and `.key` name certificates and other things too, so what is in the file decides. */
function holdsPrivateKey(path: string): boolean {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size < 100_000 && readFileSync(path).includes("PRIVATE KEY");
  } catch {
    return !/cert|chain|pub|crt|csr|bundle|^ca\b|[._-]ca\b/i.test(baseName(path));
  }
}

/** Whether a path, or a shell glob, names a private key, a login or a `.env` file. */
export function isSecretFile(path: string, user: User): boolean {
  const name = baseName(path);
  if (TEMPLATE.test(name)) return false;
  if (/^\.env(?:$|[.*])/.test(name) || (name.startsWith(".e") && names(name, ".env"))) return true;
  if (/\/\.ssh(?:\/[^/]*)?$/.test(path)) return !PUBLIC_IN_SSH.test(name);
  if (/^id_(?:rsa|dsa|ecdsa|ed25519)[\w*-]*$|^ssh_host_\w+_key$|\.(?:p12|pfx|ppk)$/.test(name)) {
    return true;
  }
  if (/\.(?:pem|key|p8)$/.test(name)) return holdsPrivateKey(path);
  return (
    CREDENTIALS.some((pattern) => pattern.test(path)) ||
    isAgentCredentialFile(path) ||
    agentCredentialFiles(user).some((file) => names(path, file)) ||
    path === `${user.home}/.npmrc` ||
    /^service[-_]?account(?:[-_]?key)?\.json$/i.test(name)
  );
}
