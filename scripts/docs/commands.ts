/** The reference of every command and flag, from the help of the command line. */
import type { Command } from 'commander';
import { buildProgram } from '../../src/cli/program.ts';
import { code, escaped, fenced, type Item, listWriter, page } from './markdown.ts';

const fullName = (command: Command): string =>
  command.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();

const runnableCommands = (command: Command): Command[] =>
  command.commands.length > 0 ? command.commands.flatMap(runnableCommands) : [command];

function flagsOf(command: Command): Item[] {
  const help = command.createHelp();
  return command.options.map((option) => {
    const required = option.mandatory ? ' (required)' : '';
    const line = `${code(option.flags)}${required}: ${escaped(help.optionDescription(option))}`;
    return { name: option.long ?? option.flags, line, identity: line };
  });
}

function usageOf(command: Command): string[] {
  const usage = command.createHelp().commandUsage(command).replace(' [options]', '');
  return command.registeredArguments.length > 0 ? [code(usage)] : [];
}

export function commandsPage(): string {
  const program = buildProgram('0');
  const list = listWriter();
  return page('Commands', 'src/cli', [
    'Look up a command here, or add `--help` to it. [Projects](projects.md#exit-codes) has the exit codes and the JSON.',
    fenced('sh', 'ensayo eval refunds --project shop/ensayo.yaml --json'),
    'These flags go with any command:',
    ...list(flagsOf(program), '[Commands](#commands)'),
    ...runnableCommands(program).flatMap((command) => {
      const name = fullName(command);
      return [
        `## ${name}`,
        ...usageOf(command),
        escaped(command.description()),
        ...list(flagsOf(command), `[${command.name()}](#${name.replaceAll(' ', '-')})`),
      ];
    }),
  ]);
}
