// Ends the module /console/replay.js, which the service joins from web/replay. replay.d.ts has the types.
export {ReplayFrames, TICKS_PER_SECOND, Viewer, byId, clockTime, fill, html, meter, roundStep, showText, svg};
