import type { Class, Node, ParamPattern } from "oxc-parser";
import {
  type Member,
  type Parameter,
  type Shape,
  type Signature,
  type Surroundings,
  unionOf,
} from "../../fit/shape.ts";
import { needOf } from "./needs.ts";
import { descendantsOf, nameOf, unwrap } from "./syntax.ts";

type Callable = Extract<Node, { params: ParamPattern[] }>;

const KINDS: Partial<Record<Node["type"], string>> = {
  ArrayExpression: "object:array",
  TemplateLiteral: "string",
  TSArrayType: "object:array",
  TSBigIntKeyword: "bigint",
  TSBooleanKeyword: "boolean",
  TSNullKeyword: "null",
  TSNumberKeyword: "number",
  TSStringKeyword: "string",
  TSTupleType: "object:array",
  TSUndefinedKeyword: "undefined",
  TSVoidKeyword: "undefined",
};
const PROMISE: Shape = { kinds: ["object:promise"] };
const COMPONENT_TYPES = ["FC", "FunctionComponent"];

/** For code whose names need no looking up. */
export const ALONE: Surroundings = { text: "", lookUp: () => ({}) };

function signatureTaking(parameters: Parameter[], result: Shape): Signature {
  return { parameters, takesMore: false, takesMoreNames: false, result };
}

function typeOf(node: Node): Node | undefined {
  const annotation = "typeAnnotation" in node ? node.typeAnnotation : undefined;
  return annotation ?? undefined;
}

function readParameter(declared: ParamPattern, owner: Callable, around: Surroundings): Parameter {
  const node = declared.type === "TSParameterProperty" ? declared.parameter : declared;
  const hasDefault = node.type === "AssignmentPattern";
  const pattern = hasDefault ? node.left : node;
  const name = nameOf(pattern);
  const type = typeOf(pattern);
  const isOptional = hasDefault || pattern.optional === true;
  const isNeeded = type || !name || needOf(name, owner, around.text) === "needed";
  const shape = shapeOf(type, around);
  return {
    name,
    byPosition: true,
    byName: false,
    isRequired: !isOptional && Boolean(isNeeded) && !shape.kinds?.includes("undefined"),
    shape,
  };
}

function readSignature(node: Callable, around: Surroundings): Signature {
  const declared = node.params.filter((each) => nameOf(each) !== "this");
  const fixed = declared.filter(({ type }) => type !== "RestElement");
  const isPromised = "async" in node && node.async && !node.generator;
  const returnType = "returnType" in node ? node.returnType : undefined;
  const last = fixed.at(-1);
  const lastName = last && !typeOf(last) && nameOf(last);
  // Plain JavaScript loses nothing by dropping a last parameter that it never read.
  if (lastName && needOf(lastName, node, "") === "unused") fixed.pop();
  const parameters = fixed.map((each) => readParameter(each, node, around));
  return {
    ...signatureTaking(parameters, isPromised ? PROMISE : shapeOf(returnType, around)),
    takesMore:
      declared.at(-1)?.type === "RestElement" || needOf("arguments", node, "") !== "unused",
  };
}

function readMember(node: Node, around: Surroundings): Member {
  if ("kind" in node && (node.kind === "get" || node.kind === "set")) return { shape: {} };
  const isRequired = node.type.endsWith("Signature") && "optional" in node && !node.optional;
  if (node.type === "TSMethodSignature") {
    return { shape: { signatures: [readSignature(node, around)] }, isRequired };
  }
  const value = "value" in node && node.type !== "Literal" ? node.value : undefined;
  const source =
    typeOf(node) ?? (typeof value === "object" && value && "type" in value ? value : undefined);
  return { shape: shapeOf(source, around), isRequired };
}

function readObject(parts: Node[], around: Surroundings, inherits = false): Shape {
  const members = new Map<string, Member>();
  let hasMore = inherits;
  for (const part of parts) {
    const name = "key" in part ? nameOf(part.key, "computed" in part && part.computed) : undefined;
    if (name === undefined) {
      hasMore = true;
      continue;
    }
    const member = readMember(part, around);
    const overloads = members.get(name)?.shape.signatures ?? [];
    member.shape.signatures &&= [...overloads, ...member.shape.signatures];
    members.set(name, member);
  }
  return { kinds: parts.length > 0 ? ["object"] : undefined, members, hasMore };
}

/** The members that a class gives itself outside its list of them. */
function assignedMembers(node: Class): string[] {
  return descendantsOf(node.body).flatMap((each) => {
    if (each.type === "TSParameterProperty") {
      const { parameter } = each;
      return nameOf(parameter.type === "AssignmentPattern" ? parameter.left : parameter) ?? [];
    }
    if (each.type !== "AssignmentExpression" || each.left.type !== "MemberExpression") return [];
    const { object, property, computed } = each.left;
    return object.type === "ThisExpression" ? (nameOf(property, computed) ?? []) : [];
  });
}

function readClass(node: Class, around: Surroundings): Shape {
  const inherits = node.superClass !== null;
  const statics = node.body.body.filter((part) => "static" in part && part.static);
  const others = node.body.body.filter((part) => !statics.includes(part));
  const instance = readObject(others, around, inherits);
  for (const name of assignedMembers(node)) {
    if (!instance.members?.has(name)) instance.members?.set(name, { shape: {} });
  }
  const implied = inherits ? undefined : [signatureTaking([], {})];
  const constructors = instance.members?.get("constructor")?.shape.signatures ?? implied;
  instance.members?.delete("constructor");
  return {
    ...readObject(statics, around, inherits),
    kinds: ["object"],
    signatures: constructors?.map((signature) => ({ ...signature, result: instance })),
    instance,
  };
}

function readTypeName(name: string, firstArgument: Node | undefined, around: Surroundings): Shape {
  if (name === "Promise") return PROMISE;
  if (!COMPONENT_TYPES.includes(name)) return { ...around.lookUp(name).instance };
  const props = { byPosition: true, byName: false, shape: shapeOf(firstArgument, around) };
  return { signatures: [signatureTaking([props], {})] };
}

/** What the source tells of a declaration, an expression or a type. */
export function shapeOf(node: Node | null | undefined, around: Surroundings): Shape {
  if (!node) return {};
  switch (node.type) {
    case "Literal":
      if ("regex" in node) return { kinds: ["object"] };
      return { kinds: [node.value === null ? "null" : `${typeof node.value}:${node.value}`] };
    case "VariableDeclarator":
      return node.id.type === "Identifier" ? shapeOf(typeOf(node.id) ?? node.init, around) : {};
    case "ArrowFunctionExpression":
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "TSDeclareFunction":
    case "TSEmptyBodyFunctionExpression":
    case "TSFunctionType":
      return { kinds: ["object"], signatures: [readSignature(node, around)] };
    case "ClassDeclaration":
    case "ClassExpression":
      return readClass(node, around);
    case "ObjectExpression":
      return { ...readObject(node.properties, around), kinds: ["object:plain"] };
    case "TSEnumDeclaration": {
      const names = node.body.members.map(({ id }) => nameOf(id) ?? "");
      return { members: new Map(names.map((name) => [name, { shape: {} }])) };
    }
    case "TSInterfaceDeclaration":
      return { instance: readObject(node.body.body, around, node.extends.length > 0) };
    case "TSTypeAliasDeclaration":
      return { instance: shapeOf(node.typeAnnotation, around) };
    case "TSTypeLiteral":
      return readObject(node.members, around);
    case "TSTypeReference": {
      const { typeName, typeArguments } = node;
      const name = nameOf(typeName.type === "TSQualifiedName" ? typeName.right : typeName) ?? "";
      const isOwn = typeName.type === "Identifier" || COMPONENT_TYPES.includes(name);
      return isOwn ? readTypeName(name, typeArguments?.params[0], around) : {};
    }
    case "TSUnionType":
      return unionOf(node.types.map((type) => shapeOf(type, around)));
    case "TSLiteralType":
      return shapeOf(node.literal, around);
    case "TSTypeAnnotation":
      return shapeOf(node.typeAnnotation, around);
    case "TSAsExpression":
    case "TSSatisfiesExpression": {
      const type = node.typeAnnotation;
      const isConst = type.type === "TSTypeReference" && nameOf(type.typeName) === "const";
      const keepsType = isConst || node.type === "TSSatisfiesExpression";
      return keepsType ? shapeOf(unwrap(node), around) : {};
    }
    default: {
      const kind = KINDS[node.type];
      return kind ? { kinds: [kind] } : {};
    }
  }
}
