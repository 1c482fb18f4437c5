export const WORKFLOW_GATE = 'workflow:gate';
export const HUMAN_TASK = 'workflow:human_task';

/** A sign-off that is not a tool call. Rejecting one fails its run. */
export function isWorkflowStep(tool: string): boolean {
  return tool === WORKFLOW_GATE || tool === HUMAN_TASK;
}
