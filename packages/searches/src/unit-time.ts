/** A unit may take this long, unless the scheduler says otherwise. */
export const USUAL_LONGEST_MS = 3000;
