/** For a choice of tools in which `*` stands for any characters. */
export const wildcard = (choice: string): RegExp =>
  new RegExp(`^${choice.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}$`);
