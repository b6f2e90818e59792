/** The child process that reads one scenario file, so that a huge file cannot use up the server's time or memory. */
import { writeJson } from '../../definitions/json.ts';
import { type PreviewJob, previewOf } from './preview.ts';

process.on('message', async (job: PreviewJob) => {
  process.send?.(writeJson(await previewOf(job)));
});
