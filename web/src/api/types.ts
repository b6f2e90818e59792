/** What the HTTP API answers, as far as the app reads it. */
import type { Level, Meta } from '../../../src/definitions/entry-meta.ts';
import type { Json, JsonObject } from '../../../src/definitions/json.ts';
import type * as records from '../../../src/definitions/records.ts';
import type { Permission, Role } from '../../../src/definitions/roles.ts';

export type { Json, JsonObject, Level, Meta, Permission, Role };

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export interface Session {
  person: { id: string; name: string; email: string };
  organisations: { id: string; name: string; role: Role; memberId: string }[];
}

export interface Member {
  id: string;
  kind: 'person' | 'service';
  name: string;
  email: string | null;
  role: Role;
}

export interface Me extends Member {
  organisation: { id: string; name: string };
  permissions: Permission[];
}

export type Entry<Settings = object> = Settings & { name: string; meta: Meta };

export interface FlowNode {
  name: string;
  agent?: string;
  tool?: string;
  input?: Json;
  fixedInput?: boolean;
}

export type AgentEntry = Entry<{
  type?: 'agent' | 'flow' | 'external';
  model?: string;
  tools?: string[];
  nodes?: FlowNode[];
}>;

export type ModelEntry = Entry<{ provider: string; model?: string }>;
export type FileEntry = Entry<{ bytes: number; format: 'sqlite' | 'sql' | 'other' }>;
export type Schedule = 'nightly' | { cron: string; timeZone?: string };

export interface ToolFace {
  name: string;
  description?: string;
  input?: JsonObject;
}

export interface EngineRow extends records.PlannedTool, Omit<ToolFace, 'name'> {
  kind: 'tool' | 'action' | 'builtin';
  type?: string;
  connector?: string;
  action?: string;
  access: Level;
  readOnly?: boolean;
  approval?: boolean;
  leaveOutOfTrials?: boolean;
  reallyCalls?: string;
}

/** Whoever may not read a call's input and result is not sent them. */
export interface Call
  extends Pick<records.StartedCall, 'id' | 'tool' | 'simulated' | 'parentId' | 'answeredBy'> {
  ok?: boolean;
  notMade?: boolean;
  effectUnknown?: boolean;
  unfinished?: boolean;
  input?: Json;
  output?: Json;
  error?: string;
}

export type RunStatus = 'queued' | 'running' | 'finished' | 'cancelled' | 'failed';

interface Started {
  id: string;
  status: RunStatus;
  evaluation: string;
  agent?: string;
  model?: string;
  startedAt: string;
  startedBy: { type: 'member'; name: string } | { type: 'schedule' };
  finishedAt?: string;
}

export interface RunRow
  extends Started,
    Pick<records.RunOverview, 'repeat' | 'planned' | 'summary' | 'scripted' | 'overBudget'> {
  figures: Pick<records.Figures, 'usage'> & Partial<records.Figures>;
  budget?: number;
  partial?: boolean;
  trial?: string;
}

export interface Run extends RunRow, Pick<records.RunOverview, 'plan' | 'warnings' | 'changes'> {
  error?: string;
}

export interface AttemptStep {
  input?: string;
  output?: string;
  status: StepStatus;
  toolsUsed: Call[];
  rejected?: records.Rejection[];
  checks: Partial<records.CheckResult>[];
}

export interface Attempt extends Omit<records.Attempt, 'steps' | 'retry'> {
  position: number;
  steps: AttemptStep[];
}

export interface Trial extends Started, Partial<Omit<records.Trial, 'baseline' | 'candidate'>> {
  margin: number;
  baseline: RunRow;
  candidate: RunRow;
}

export type StepStatus = records.Status | 'queued' | 'running' | 'errored' | 'interrupted';

export interface LiveStep {
  id: string;
  status: StepStatus;
  input: string;
  output: string;
  partialOutput?: string;
  error?: string;
  toolsUsed: Call[];
  scripted?: boolean;
  approvalId?: string;
  trigger?: 'hand' | 'schedule' | 'webhook';
  createdAt: string;
}

export interface Conversation {
  id: string;
  agent: string;
  title: string;
  updatedAt: string;
}

export interface Approval {
  id: string;
  status: 'waiting' | 'approved' | 'refused';
  tool: string;
  input?: Json;
  agent: string;
  employee?: string;
  startedBy?: string;
  conversationId?: string;
  createdAt: string;
  outdated: boolean;
  mayApprove: boolean;
  mayRefuse: boolean;
  decision?: { by: string; at: string; reason?: string };
  outcome?: 'succeeded' | 'failed' | 'not_made' | 'unknown' | 'begun';
}

export interface Listing {
  id: string;
  name: string;
  publisher: string;
  description: string;
  version: number;
  actionCount: number;
}

export interface Scenario {
  name?: string;
  tags?: string[];
  steps?: { say?: string }[];
  user?: { goal?: string };
}
