/** Each format's writers, of a run and of a trial. A format's code is loaded only when it is asked for. */
import type { RunSource, Trial } from '../definitions/records.ts';

export type Format = 'junit' | 'markdown' | 'csv' | 'html';
type Report<Subject> = (subject: Subject) => AsyncIterable<string>;

export const FORMATS: Record<Format, () => Promise<[Report<RunSource>, Report<Trial<RunSource>>]>> = {
  junit: () => import('./junit-report.ts').then((module) => [module.junitReport, module.junitTrialReport]),
  markdown: () =>
    import('./markdown-report.ts').then((module) => [module.markdownReport, module.markdownTrialReport]),
  csv: () => import('./csv-report.ts').then((module) => [module.csvReport, module.csvTrialReport]),
  html: () => import('./html/html-report.ts').then((module) => [module.htmlReport, module.htmlTrialReport]),
};
