/** How the id of a run begins that an admin started from the console, to try the gate. */
export const TRIAL_RUN_PREFIX = 'run_trial';

/** Who makes a trial call for an agent that has no settings of its own. */
export const TRIAL_AGENT = 'console-trial';
