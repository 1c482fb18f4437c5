// Plain JavaScript, since it has to run under a Node that is too old for the rest.
const [major, minor] = process.versions.node.split('.').map(Number);

export const nodeIsNewEnough = major >= 24 || (major === 22 && minor >= 22);
export const nodeNeeded = `Countersign needs Node 22.22 or 24, and this is ${process.version}.`;
