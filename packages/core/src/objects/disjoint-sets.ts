/** Union-find over the numbers below `size`. A set is named by its least member. */
export class DisjointSets {
  private readonly parents: number[] = [];

  constructor(size: number) {
    for (let member = 0; member < size; member++) this.parents.push(member);
  }

  find(member: number): number {
    const { parents } = this;
    let at = member;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at]!]!;
      at = parents[at]!;
    }
    return at;
  }

  join(a: number, b: number): void {
    const [first, second] = [this.find(a), this.find(b)];
    this.parents[Math.max(first, second)] = Math.min(first, second);
  }
}
