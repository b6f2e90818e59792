const KIB = 1024;
const MIB = 1024 * KIB;

/** Every size past which Ensayo refuses or cuts. `docs/limits.md` lists them for users. */
export const limits = {
  /** A project file, a YAML scenario file, or one line of a JSON Lines scenario file. */
  fileBytes: 8 * MIB,
  lockBytes: 256 * MIB,
  /** Lists and objects inside each other, in a file or in a tool's input. */
  nesting: 64,
  fixedResponseBytes: 64 * KIB,
  replyChars: 16 * MIB,
  toolOutputBytes: 8 * MIB,
  expressionChars: 10_000,
  /** The longest wait that a timer can hold. */
  waitMs: 2 ** 31 - 1,
} as const;

export const inMib = (size: number): string => `${size / MIB} MiB`;
