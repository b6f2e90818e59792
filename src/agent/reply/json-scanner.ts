const BEFORE_VALUE = '{[,:';
const SPACE = ' \t\r\n';

/** Follows JSON as it arrives, loose JSON too, to tell where its strings are and where it ends. */
export class JsonScanner {
  #depth = 0;
  #quote = '';
  #escaped = false;
  #previous = '';

  get inString(): boolean {
    return this.#quote !== '';
  }

  get complete(): boolean {
    return this.#depth === 0 && this.#previous !== '';
  }

  /** The first text must start with a bracket. Returns what follows the end of the value, if it ends. */
  write(text: string): string {
    for (let index = 0; index < text.length; index++) {
      if (this.complete) return text.slice(index);
      const char = text.charAt(index);
      if (this.inString) this.#readInString(char);
      else if (!SPACE.includes(char)) this.#readOutsideString(char);
    }
    return '';
  }

  #readInString(char: string): void {
    if (this.#escaped) this.#escaped = false;
    else if (char === '\\') this.#escaped = true;
    else if (char === this.#quote) this.#quote = '';
  }

  #readOutsideString(char: string): void {
    if (char === '{' || char === '[') this.#depth++;
    else if (char === '}' || char === ']') this.#depth--;
    // Anywhere else a quote is an apostrophe or an inch sign.
    else if ((char === '"' || char === "'") && BEFORE_VALUE.includes(this.#previous)) this.#quote = char;
    this.#previous = char;
  }
}
