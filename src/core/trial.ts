/** How the id of a run begins that an admin started from the console, to try the gate. */
export const TRIAL_RUN_PREFIX = 'run_trial';
