/** The commands that work on a server's store, and their flags. */
import { type Command, InvalidArgumentError, Option } from 'commander';
import { ROLES } from '../../definitions/roles.ts';
import type { LoadCommand } from '../command.ts';
import { collect, DEFAULT_PORT, wholeNumber } from '../flag-values.ts';
import type { AddCommand } from '../program.ts';

const DEFAULT_CONCURRENCY = 16;
const MOST_CONCURRENCY = 1000;
const MOST_DAYS = 36_500;

function webAddress(text: string): string {
  if (/^https?:\/\/[^/?#\s]+\/?$/.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('Give an address without a path, such as https://ensayo.example.com.');
}

const inRole = (added: Command): Command =>
  added
    .requiredOption('--org <name>', 'the organisation, which is made if need be')
    .addOption(new Option('--role <role>', "the account's role").choices(ROLES).makeOptionMandatory());

const linking = (added: Command): Command =>
  added
    .requiredOption('--email <address>', "the person's address")
    .option(
      '--url <address>',
      'where they reach the server (default: that of the last one started)',
      webAddress,
    );

const onStore = (added: Command): Command =>
  added
    .option('--data <folder>', 'the folder of the embedded store (default: ENSAYO_DATA, or .ensayo/server)')
    .addOption(new Option('--database <url>', 'a PostgreSQL database to use instead').env('ENSAYO_DATABASE'));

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
    )
    .option(
      '--keep-runs <days>',
      'delete runs this long after they end (default: never)',
      wholeNumber(MOST_DAYS),
    );

export function addServerCommands(program: Command, command: AddCommand): void {
  running(command('serve', 'run the server and a worker', () => import('./serve.ts')))
    .option('--no-worker', 'leave runs and schedules to other workers')
    .option('--port <n>', '0 picks a free one', wholeNumber(65_535, 0), DEFAULT_PORT)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--url <address>', 'where people reach the server, if that is elsewhere', webAddress)
    .option(
      '--trust-proxy [n]',
      "take clients' addresses from X-Forwarded-For, behind one proxy or n of them",
      wholeNumber(10),
    )
    .option(
      '--rate-limit <n>',
      'requests a minute from one caller; 0 for no limit (default: 60000)',
      wholeNumber(1e9, 0),
    )
    .option('--allow-host <host>', 'let organisations reach this private host; may be repeated', collect);

  running(command('worker', 'run a further worker', () => import('./worker.ts'))).option(
    '--allow-host <host>',
    'replace the list of private hosts that organisations may reach; may be repeated',
    collect,
  );

  addAdminCommands(program.command('admin').description("look after a server's store"), command);
}

function addAdminCommands(admin: Command, command: AddCommand): void {
  function add(usage: string, summary: string, name: keyof typeof import('./admin.ts')): Command {
    const load: LoadCommand = async () => ({ handler: (await import('./admin.ts'))[name] });
    return onStore(command(usage, summary, load, admin));
  }

  inRole(add('key', 'print an API key for a new service account', 'key')).option(
    '--name <name>',
    "the account's name",
  );
  add('backup <file>', 'save the store in a file, while it is in use', 'backup');
  add('restore <file>', 'fill an empty store from a backup', 'restore');
  add(
    'change-key',
    'encrypt the store with the key in ENSAYO_NEW_SECRET, in place of ENSAYO_SECRET',
    'changeKey',
  );
  inRole(linking(add('invite', 'print a link that lets a person join', 'invite')));
  linking(add('reset-password', 'print a link that sets a new password', 'resetPassword'));
}
