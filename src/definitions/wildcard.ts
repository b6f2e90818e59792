/** For a choice of tools in which `*` stands for any characters. A regular expression would be slow on many stars. */
export function wildcard(choice: string): { test(name: string): boolean } {
  const [start = '', ...middle] = choice.split('*');
  const end = middle.pop();
  return {
    test(name) {
      if (end === undefined) return name === start;
      let position = start.length;
      for (const part of middle) {
        const found = name.indexOf(part, position);
        if (found === -1) return false;
        position = found + part.length;
      }
      return name.startsWith(start) && name.endsWith(end) && position <= name.length - end.length;
    },
  };
}
