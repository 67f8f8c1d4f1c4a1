import ts from 'typescript';

/** One declaration file for a module's exports, with the types that they refer to and nothing else of the engine. */
export function declarationsOf(entry: string): string {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const program = ts.createProgram([entry], ts.convertCompilerOptionsFromJson(config.compilerOptions, '.').options);
  const checker = program.getTypeChecker();
  const source = program.getSourceFile(entry);
  const module = source && checker.getSymbolAtLocation(source);
  if (!module) throw new Error(`${entry} is not a module.`);

  // A set's iterator also visits what is added on the way.
  const needed = new Set<ts.Declaration>();
  const need = (symbol: ts.Symbol | undefined): void => {
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    for (const declaration of target?.declarations ?? []) {
      const isOurs = !declaration.getSourceFile().isDeclarationFile;
      if (isOurs && !ts.isTypeParameterDeclaration(declaration)) needed.add(declaration);
    }
  };
  const needTypesIn = (node: ts.Node): void => {
    if (ts.isTypeReferenceNode(node)) need(checker.getSymbolAtLocation(node.typeName));
    if (ts.isTypeQueryNode(node)) need(checker.getSymbolAtLocation(node.exprName));
    if (ts.isExpressionWithTypeArguments(node)) need(checker.getSymbolAtLocation(node.expression));
    if (!ts.isBlock(node)) node.forEachChild(needTypesIn);
  };
  checker.getExportsOfModule(module).forEach(need);
  needed.forEach(needTypesIn);
  // Without the empty export, a declaration file exports even what is not marked so.
  return [...[...needed].map((declaration) => declare(declaration, checker)), 'export {};\n'].join('\n\n');
}

function declare(node: ts.Declaration, checker: ts.TypeChecker): string {
  const withComment = (end: number): string => node.getSourceFile().text.slice(node.getStart(undefined, true), end);
  if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) return withComment(node.end);
  if (ts.isFunctionDeclaration(node) && node.type) {
    return `${withComment(node.type.end).replace(/^export (async )?/m, 'export declare ')};`;
  }
  if (ts.isClassDeclaration(node) && node.members.every(ts.isPropertyDeclaration)) {
    return withComment(node.end)
      .replace(/^export /m, 'export declare ')
      .replaceAll('override ', '');
  }
  if (ts.isVariableDeclaration(node)) {
    const type = checker.typeToString(checker.getTypeAtLocation(node), undefined, ts.TypeFormatFlags.NoTruncation);
    return `declare const ${node.name.getText()}: ${type};`;
  }
  throw new Error(
    `The public types cannot hold a ${ts.SyntaxKind[node.kind]}, as in ${node.getSourceFile().fileName}.`,
  );
}
