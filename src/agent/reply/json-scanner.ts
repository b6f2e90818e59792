const BEFORE_VALUE = '{[(,:=';
const SPACE = ' \t\r\n';

/** Follows JSON as it arrives, loose JSON and Python's literals too, to tell where its strings are and where it ends. */
export class JsonScanner {
  #depth = 0;
  /** Round brackets count only when the text starts with one, as the arguments of a Python call do. */
  #isRound = false;
  #quote = '';
  #isTriple = false;
  /** How many times in a row the last character has been the string's quote. */
  #quotesInRow = 0;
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
      else if (SPACE.includes(char)) this.#quotesInRow = 0;
      else this.#readOutsideString(char);
    }
    return '';
  }

  #readInString(char: string): void {
    const isQuote = char === this.#quote && !this.#escaped;
    this.#escaped = char === '\\' && !this.#escaped;
    this.#quotesInRow = isQuote ? this.#quotesInRow + 1 : 0;
    if (isQuote && (!this.#isTriple || this.#quotesInRow === 3)) this.#quote = '';
  }

  #readOutsideString(char: string): void {
    this.#isRound ||= char === '(' && this.#previous === '';
    if ((this.#isRound ? '(' : '{[').includes(char)) this.#depth++;
    else if ((this.#isRound ? ')' : '}]').includes(char)) this.#depth--;
    const isThirdQuote = this.#quotesInRow === 2 && char === this.#previous;
    const valueMayStart = BEFORE_VALUE.includes(this.#previous);
    // Anywhere else a quote is an apostrophe or an inch sign.
    if ((char === '"' || char === "'") && (valueMayStart || isThirdQuote)) this.#quote = char;
    this.#isTriple = isThirdQuote;
    this.#quotesInRow = this.inString && !isThirdQuote ? 1 : 0;
    // A quote may still open a string after the r of a Python raw string.
    if (char !== 'r' || !valueMayStart) this.#previous = char;
  }
}
