/** Why a model's file cannot be had. The message goes on from `The local model "NAME" …`. */
export class ModelProblem extends Error {}

/** For a model that is whole, but not of a kind that can be converted. */
export const unsupported = (reason: string): ModelProblem =>
  new ModelProblem(
    `cannot be converted: ${reason}. Give a GGUF file of it instead, or a repository that has one.`,
  );

export const damaged = (reason: string): ModelProblem =>
  new ModelProblem(`cannot be converted: ${reason}. Save or copy the model again, with all of its files.`);
