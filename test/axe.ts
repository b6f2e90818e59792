/** Checks a page's accessibility with axe. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** The rules that the page breaks, each with the first element that breaks it. `impacts` leaves out the other rules. */
export async function axeViolations(page, impacts = ['minor', 'moderate', 'serious', 'critical']) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(`${AXE};undefined`);
  return page.evaluate(async (wanted) => {
    const unwanted = axe._audit.rules.filter(({ impact }) => impact && !wanted.includes(impact));
    const rules = Object.fromEntries(unwanted.map(({ id }) => [id, { enabled: false }]));
    const { violations } = await axe.run({ rules, resultTypes: ['violations'] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  }, impacts);
}
