export { fromAiSdkTools, toAiSdkTools } from './interop-ai-sdk.ts';
export { fromLangChainTools, toLangChainTools } from './interop-langchain.ts';
export { createOutsideAgent, type LentTool, type OutsideAgentSettings } from './outside-agent.ts';
