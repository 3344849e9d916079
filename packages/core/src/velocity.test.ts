import { describe, expect, it } from 'vitest';
import { InputError } from './input-error.ts';
import { parseRule } from './rule-text.ts';
import { formatVelocity, parseVelocity, speedLimitReason } from './velocity.ts';

describe('parseVelocity', () => {
  it.each([
    ['(2,1)c/3', '(2,1)c/3'],
    ['(1,2)c/3', '(2,1)c/3'],
    [' ( -2, 1 ) C / 3 ', '(2,1)c/3'],
    ['(2,1)/3', '(2,1)c/3'],
    ['2,1c/3', '(2,1)c/3'],
    ['(0,1)c', '(1,0)c/1'],
    ['c', '(1,0)c/1'],
    ['c/2', '(1,0)c/2'],
    ['2c/4', '(2,0)c/4'],
    ['2c/3 orthogonal', '(2,0)c/3'],
    ['c/2o', '(1,0)c/2'],
    ['c/4d', '(1,1)c/4'],
    ['c/4 diagonal', '(1,1)c/4'],
    ['2c/8 Diagonal', '(2,2)c/8'],
  ])('reads %j as %s', (text, written) => {
    expect(formatVelocity(parseVelocity(text))).toBe(written);
  });

  it.each([
    '',
    'fast',
    'c/0',
    '0c/3',
    '(0,0)c/2',
    'c/2.5',
    '(2,1c/3',
    '(2,1)c/3d',
    '1/2',
    `c/${'9'.repeat(30)}`,
  ])('refuses %j', (text) => {
    expect(() => parseVelocity(text)).toThrow(InputError);
  });
});

describe('speedLimitReason', () => {
  const reason = (rule, velocity) => speedLimitReason(parseVelocity(velocity), parseRule(rule));

  it.each([
    ['knight', '(2,1)c/3'],
    ['knight', 'c'],
    ['knight', 'c/2d'],
    ['B2/S/NK', '2c'],
    ['B3/S23', '2c/4'],
    ['B3/S23', 'c/4d'],
    ['B3/S23', '(2,1)c/6'],
    ['B3/S234', 'c/3d'],
    ['B2/S', 'c'],
    ['B2/S', 'c/2d'],
  ])('%s allows %s', (rule, velocity) => {
    expect(reason(rule, velocity)).toBeNull();
  });

  it.each([
    ['knight', '(2,2)c/3', 'has f + s <= p'],
    ['knight', '2c', 'has f + s <= p'],
    ['B2/S/NK', '3c', '<= 4p'],
    ['B3/S23', 'c/3d', 'has 2f + 2s <= p'],
    ['B3/S234', '2c/3', 'has 2f + s <= p'],
    ['B4/S234/NK', 'c/9', 'too many neighbours'],
    ['B/S23', 'c/9', 'too many neighbours'],
  ])('%s rules out %s', (rule, velocity, why) => {
    expect(reason(rule, velocity)).toContain(why);
  });
});
