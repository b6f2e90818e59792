/** How far the download or the conversion of a model has come. */
import type { DownloadProgress } from '../agent/model.ts';
import type { Terminal } from './terminal.ts';

const HEADINGS = {
  download: (model: string) => `Downloading ${model}. This happens once.`,
  convert: (model: string) => `Converting ${model} to GGUF. This happens once.`,
  wait: (model: string) => `Waiting for another process that is getting ${model} ready.`,
};

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(0);

/** A terminal gets a bar for each stage, and a log gets a line for each tenth. */
export function showDownload(terminal: Terminal): (progress: DownloadProgress) => void {
  let stageShown: DownloadProgress['stage'];
  let tenthsShown = -1;
  return ({ model, stage = 'download', doneBytes, totalBytes }) => {
    if (stage !== stageShown) {
      terminal.note(HEADINGS[stage](model));
      stageShown = stage;
      tenthsShown = -1;
    }
    if (stage === 'wait') return;
    const share = totalBytes > 0 ? doneBytes / totalBytes : 0;
    const amount = `${megabytes(doneBytes)} of ${megabytes(totalBytes)} MB`;
    if (terminal.showsProgress) terminal.progress(share, amount);
    else if (Math.floor(share * 10) > tenthsShown) terminal.note(`  ${amount}`);
    tenthsShown = Math.floor(share * 10);
  };
}
