/** The reference of every command and flag, from the help of the command line. */
import type { Command } from 'commander';
import { buildProgram } from '../../src/cli/program.ts';
import { code, escaped, page, table } from './markdown.ts';

const fullName = (command: Command): string =>
  command.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();

const runnableCommands = (command: Command): Command[] =>
  command.commands.length > 0 ? command.commands.flatMap(runnableCommands) : [command];

function flagTable(command: Command): string[] {
  const help = command.createHelp();
  const rows = command.options.map((option) => [
    code(option.flags) + (option.mandatory ? ' (required)' : ''),
    escaped(help.optionDescription(option)),
  ]);
  return rows.length > 0 ? [table(['Flag', 'Meaning'], rows)] : [];
}

function section(command: Command): string[] {
  return [
    `## ${fullName(command)}`,
    code(command.createHelp().commandUsage(command)),
    escaped(command.description()),
    ...flagTable(command),
  ];
}

export function commandsPage(): string {
  const program = buildProgram('0');
  const commands = runnableCommands(program);
  const index = commands.map((command) => {
    const name = fullName(command);
    return [`[${code(name)}](#${name.replaceAll(' ', '-')})`, escaped(command.summary())];
  });
  return page('Commands', 'src/cli', [
    'This is what `--help` says of each command. [Projects](projects.md#exit-codes) has the exit codes and the JSON.',
    table(['Command', 'Summary'], index),
    'These flags go with any command.',
    ...flagTable(program),
    ...commands.flatMap(section),
  ]);
}
