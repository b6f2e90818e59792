import ts from 'typescript';
import { expect, test } from 'vitest';

test("an editor shows the documentation of a record's fields, from the published types", () => {
  const file = 'dist/index.d.ts';
  const program = ts.createProgram([file], { strict: true, module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));

  function documentationAt(path) {
    const [name, ...keys] = path.split('.');
    let type = checker.getDeclaredTypeOfSymbol(exported.find((each) => each.name === name));
    let field;
    for (const key of keys) {
      field = type.getProperty(key);
      const value = checker.getTypeOfSymbol(field).getNonNullableType();
      type = value.getNumberIndexType() ?? value;
    }
    return ts.displayPartsToString(field.getDocumentationComment(checker));
  }

  const paths = [
    'Attempt.simulatedUser',
    'Run.attempts.steps.toolsUsed.answeredBy',
    'Run.attempts.steps.checks.labelledBy',
    'Run.attempts.transcript.exchanges.keepChars',
    'Run.figures.usage.estimated',
    'Run.plan.overrides.mayWrite',
    'Run.summary.passRateRange',
    'Trial.differing.errored',
  ];
  expect(paths.filter((path) => documentationAt(path) === '')).toEqual([]);
});
