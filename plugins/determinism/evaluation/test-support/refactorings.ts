import generatorModule from '@babel/generator';
import { parse } from '@babel/parser';
import traverseModule from '@babel/traverse';
import * as t from '@babel/types';

const generate = generatorModule.default;
const traverse = traverseModule.default;

/** Each changes a syntax tree and keeps its behaviour. `pick` chooses one item of a list. */
type Refactoring = (ast, pick) => void;

function pathsOf(ast, type, accepts: (path) => boolean = () => true) {
  const paths = [];
  traverse(ast, { [type]: (path) => void (accepts(path) && paths.push(path)) });
  return paths;
}

function holds(path, test) {
  let isFound = test(path);
  path.traverse({ enter: (inner) => void (isFound ||= test(inner)) });
  return isFound;
}

function addHelper(path, parameters, result) {
  const id = path.scope.generateUidIdentifier('helper');
  const body = t.blockStatement([t.returnStatement(result)]);
  path.scope.getProgramParent().block.body.push(t.functionDeclaration(id, parameters, body));
  return t.cloneNode(id);
}

const rename: Refactoring = (ast) => {
  // Babel binds the name of a class twice: around it, and inside it.
  const outsideClasses = pathsOf(ast, 'Scopable', (path) => !path.isClass());
  const scopes = new Set(outsideClasses.map(({ scope }) => scope));
  for (const scope of scopes) {
    for (const name of Object.keys(scope.bindings)) scope.rename(name, scope.generateUid('v'));
  }
};

/** `f(x)` becomes `f(helper(x))`, where the helper returns its argument. */
const passThroughHelper: Refactoring = (ast, pick) => {
  const isValue = ({ listKey, key }) => listKey === 'arguments' || key === 'init';
  const path = pick(pathsOf(ast, 'Expression', isValue));
  if (!path) return;
  const helper = addHelper(path, [t.identifier('value')], t.identifier('value'));
  path.replaceWith(t.callExpression(helper, [path.node]));
};

/** A call moves to a function of its own, which takes the local variables that it uses. */
const extractCall: Refactoring = (ast, pick) => {
  const isBound = ({ type }) => /Await|Yield|This|Super|Function|Assignment|Update/.test(type);
  const path = pick(pathsOf(ast, 'CallExpression|NewExpression', (call) => !holds(call, isBound)));
  if (!path) return;
  const locals = new Set<string>();
  path.traverse({
    ReferencedIdentifier({ node: { name }, scope }) {
      if (scope.getBinding(name)?.scope.path.isProgram() === false) locals.add(name);
    },
  });
  const names = () => [...locals].map((name) => t.identifier(name));
  path.replaceWith(t.callExpression(addHelper(path, names(), path.node), names()));
};

/** The body of a function moves into an inner function. */
const extractBody: Refactoring = (ast, pick) => {
  const isPlain = ({ node }) => !node.generator && node.kind !== 'constructor';
  const path = pick(pathsOf(ast, 'Function', isPlain));
  if (!path) return;
  const { node, scope } = path;
  const id = scope.generateUidIdentifier('helper');
  const helper = t.variableDeclarator(id, t.arrowFunctionExpression([], node.body, node.async));
  const call = t.callExpression(t.cloneNode(id), []);
  node.body = t.blockStatement([
    t.variableDeclaration('const', [helper]),
    t.returnStatement(node.async ? t.awaitExpression(call) : call),
  ]);
};

export const REFACTORINGS = { rename, passThroughHelper, extractCall, extractBody };

export const LAYOUTS = {
  spacious: { jsescOption: { quotes: 'single' } },
  oneLine: { concise: true, comments: false },
  minified: { minified: true, comments: false },
};

export function refactor(text, refactoring, layout, pick) {
  const ast = parse(text, { sourceType: 'unambiguous', plugins: ['typescript'] });
  REFACTORINGS[refactoring](ast, pick);
  return generate(ast, LAYOUTS[layout]).code;
}
