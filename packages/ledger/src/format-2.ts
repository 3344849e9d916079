/** From format 1 to format 2. */
export const FORMAT_2 = `
-- The codes, as a JSON array, that went to the catalogue ahead of the unit's other objects.
ALTER TABLE unsummed_units ADD COLUMN recorded TEXT NOT NULL DEFAULT '[]';
-- The engine version that gave the unit's result.
ALTER TABLE units ADD COLUMN engine INTEGER NOT NULL DEFAULT 1;
`;
