/** The child process that reads one scenario file, so that a file which takes all time or memory takes only its. */
import { writeJson } from '../../definitions/json.ts';
import { type PreviewJob, previewOf } from './preview.ts';

process.on('message', async (job: PreviewJob) => {
  process.send?.(writeJson(await previewOf(job)));
});
