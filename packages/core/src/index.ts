export * from './input-error.ts';
export * from './limits.ts';
export * from './orientation.ts';
export * from './pattern.ts';
export * from './rule.ts';
export * from './rule-text.ts';
export * from './step.ts';
export * from './symmetry.ts';
export { symmetryOf } from './fate/symmetry-of.ts';
export * from './velocity.ts';
export { bishopPath } from './chess/bishop.ts';
export { areAttackingQueens, isShortestBishopPath } from './chess/checkers.ts';
export { attackingQueens } from './chess/queens.ts';
export type { Square } from './chess/square.ts';
export type { ParsedPattern } from './formats/line-reader.ts';
export { parse, parseAll, type ParseOptions } from './formats/parse.ts';
export { parseRleLists, type RleList } from './formats/rle-list.ts';
export { readRle } from './formats/rle-text.ts';
export { MAX_INPUT_BYTES } from './formats/size-limits.ts';
export { decodeLines, decodeText } from './formats/decode-text.ts';
export { jsonText, plainText, quoted, shellWord } from './formats/plain-text.ts';
export { writeRle } from './formats/write-rle.ts';
export { drawText, type TextOptions } from './pictures/draw-text.ts';
export {
  BOX_BLOCK_BITS,
  type BoxDescription,
  type BoxFrame,
  boxFrames,
  fillingAt,
} from './seeds/box-frames.ts';
export { boxesWith, orientationsOfBox, orientCell } from './seeds/box-symmetry.ts';
export { countSeeds, normaliseSpace, type SpaceDescription, seedSpace } from './seeds/description.ts';
export { addResidues, EMPTY_RESIDUE, formatResidue, OUTCOME_NUMBERS, RESIDUE_HASH } from './seeds/residue.ts';
export { forEachSeed, listSpace, type SeedSpace } from './seeds/seed-space.ts';
export { type MutantDescription, mutantMaker } from './seeds/mutant-space.ts';
export { soupBits } from './seeds/soup-bits.ts';
export { type SoupDescription, soupStencil } from './seeds/soup-space.ts';
export type { Stencil } from './seeds/stencil.ts';
export { type Fate, settle } from './fate/settle.ts';
export { type OpenUniverse, openReferenceUniverse, stepBy, type Universe } from './fate/universe.ts';
export { apgcodeOf, decodeApgcode, MAX_APGCODE_LENGTH } from './objects/apgcode.ts';
export { leastPopulation, type LifeObject, type ObjectCount, objectsOf } from './objects/life-object.ts';
export { cycleOf, findMotion, hasFullPeriodCell, type Motion } from './objects/motion.ts';
export { commonPeriod } from './objects/periods.ts';
export { objectOfCode, replayObject } from './objects/replay.ts';
export { SmallSpeller } from './objects/small-speller.ts';
export { separate } from './objects/separate.ts';
export { solveBishopText } from './chess/bishop-text.ts';
export type { ChessTextOptions } from './chess/draw-board.ts';
export { solveQueensText } from './chess/queens-text.ts';
export { drawGif } from './pictures/draw-gif.ts';
export { drawSvg, type SvgOptions } from './pictures/draw-svg.ts';
export type { PictureOptions } from './pictures/look.ts';
export { findGrowth, type Growth, isRake, type Outcome, settleWithGrowth } from './fate/growth.ts';
export { type Identification, identify, limitsFor } from './fate/identify.ts';
export { type Census, CensusTally } from './seeds/census.ts';
export { referenceCensus } from './seeds/reference-census.ts';
export * from './wording.ts';
export { type CheckOptions, type Claim, type ClaimCheck, checkClaim } from './proof/check-claim.ts';
export { frontsBeginning, headingOf } from './proof/beginning.ts';
export type { StripQuestion } from './proof/layers.ts';
export { cnfOf } from './proof/cnf.ts';
export { type Fit, fitsAlong, fitsOf, narrowestFits } from './objects/fits.ts';
export { rleNormaliser } from './formats/normal-rle.ts';
export { MAX_LIVE_CELLS } from './formats/size-limits.ts';
export * from './fate/reaction.ts';
export { cellsAt, phaseAt } from './fate/forecast.ts';
export { contains, hasCell } from './fate/subpattern.ts';
export { type Cycle, isMoving } from './objects/motion.ts';
export { beatOf } from './fate/rhythm.ts';
export { type CollideDescription, collisionsOf, DEFAULT_WINDOW } from './seeds/collide-space.ts';
export {
  type Arrangements,
  cycleOfObject,
  forEachArrangement,
  MAX_TARGETS,
  posesOf,
  targetsOf,
} from './seeds/placements.ts';
export * from './proof/check-parents.ts';
