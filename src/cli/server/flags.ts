/** The commands that work on a server's store, and their flags. */
import { type Command, InvalidArgumentError, Option } from 'commander';
import { collect, wholeNumber } from '../flag-values.ts';
import type { AddCommand } from '../program.ts';

const DEFAULT_PORT = 7420;
const DEFAULT_CONCURRENCY = 16;
const MOST_CONCURRENCY = 1000;

function webAddress(text: string): string {
  if (/^https?:\/\/[^/?#\s]+\/?$/.test(text)) return text;
  throw new InvalidArgumentError('Give an address without a path, such as https://ensayo.example.com.');
}

const onStore = (added: Command): Command =>
  added
    .option('--data <folder>', 'the folder of the embedded store (default: .ensayo/server)')
    .addOption(new Option('--database <url>', 'a PostgreSQL database in its place').env('ENSAYO_DATABASE'));

const running = (added: Command): Command =>
  onStore(added)
    .addOption(
      new Option('--log-level <level>', 'debug, info, warn, error or silent').env('ENSAYO_LOG_LEVEL'),
    )
    .option(
      '--concurrency <n>',
      'how many attempts its worker makes at once',
      wholeNumber(MOST_CONCURRENCY),
      DEFAULT_CONCURRENCY,
    );

export function addServerCommands(program: Command, command: AddCommand): void {
  running(command('serve', 'run the server and a worker', async () => (await import('./serve.ts')).serve))
    .option('--no-worker', 'leave runs and schedules to other workers')
    .option('--port <n>', '0 picks a free one', wholeNumber(65_535, 0), DEFAULT_PORT)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--url <address>', 'where people reach the server, if that is elsewhere', webAddress)
    .option('--allow-host <host>', 'let organisations reach this private host; may be repeated', collect);

  running(command('worker', 'run a further worker', async () => (await import('./worker.ts')).worker)).option(
    '--allow-host <host>',
    "as for serve; it replaces the store's list",
    collect,
  );

  const admin = program.command('admin').description("look after a server's store");
  onStore(
    command(
      'key',
      'print an API key for a new service account',
      async () => (await import('./key.ts')).key,
      admin,
    ),
  )
    .requiredOption('--org <name>', 'the organisation, which is made if need be')
    .addOption(
      new Option('--role <role>', "the account's role")
        .choices(['admin', 'builder', 'viewer', 'member'])
        .makeOptionMandatory(),
    )
    .option('--name <name>', "the account's name");
}
