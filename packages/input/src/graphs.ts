import { adoptItems, shrinkItems } from './collections.ts';
import type { Draw } from './draw.ts';
import type { Field } from './field.ts';
import { int } from './numbers.ts';
import { planCut, type Size, sized } from './size.ts';

/** Two vertices, numbered from 1, and the weight if there is one. */
export type Edge = [from: number, to: number, ...weight: number[]];

export interface GraphOptions {
  weight?: Field<number>;
  /** When set, `1 2` and `2 1` are different edges. */
  directed?: boolean;
  /** When set, all vertices are joined if directions are ignored. */
  connected?: boolean;
  /** When set, loops and repeated edges are allowed. */
  multi?: boolean;
  /** Whether loops are allowed, if that is not as `multi` says. */
  loops?: boolean;
  /** When set, each edge starts with its lower vertex. */
  ascending?: boolean;
  /** The number of the first vertex in the text. An `Edge` always counts from 1. */
  first?: 0 | 1;
}

/** The edges of a tree, a line each. `vertices` names a count. */
export function tree(
  vertices: string,
  options: Pick<GraphOptions, 'weight' | 'ascending' | 'first'> = {},
): Field<Edge[]> {
  return graph(
    vertices,
    sized(vertices, (count) => count - 1),
    { ...options, connected: true },
  );
}

/** The edges of a graph, a line each. `vertices` names a count. */
export function graph(vertices: string, edgeCount: Size, options: GraphOptions = {}): Field<Edge[]> {
  const { weight, connected, ascending, first = 1 } = options;
  const shift = 1 - first;
  const oriented = (edge: Edge): Edge =>
    ascending && edge[0] > edge[1] ? (edge.with(0, edge[1]).with(1, edge[0]) as Edge) : edge;
  return {
    read(reader, scope, path) {
      const order = scope.lengthOf(vertices);
      const isNew = edgeFilter(order, options);
      const vertex = int(first, order - shift);
      const edges = Array.from({ length: scope.lengthOf(edgeCount) }, (_, at): Edge => {
        reader.breakLine();
        const edge: Edge = [
          vertex.read(reader, scope, `${path}[${at}][0]`) + shift,
          vertex.read(reader, scope, `${path}[${at}][1]`) + shift,
        ];
        if (!isNew(edge))
          reader.fail(`${path}[${at}] ${edge[0] === edge[1] ? 'is a loop' : 'repeats an earlier edge'}`);
        if (ascending && edge[0] > edge[1]) reader.fail(`${path}[${at}] must start with its lower vertex`);
        if (weight) edge.push(weight.read(reader, scope, `${path}[${at}][2]`));
        return edge;
      });
      const apart = connected ? firstUnconnected(order, edges) : undefined;
      if (apart) reader.fail(`${path} must be connected, but no path joins vertices ${first} and ${apart - shift}`);
      return edges;
    },
    adopt: (json, scope) => adoptItems<Edge>(json, edgeCount, {}, scope),
    write(edges, writer) {
      for (const edge of edges) {
        writer.breakLine();
        for (const [at, part] of edge.entries()) writer.token(String(at < 2 ? part - shift : part));
      }
    },
    generate(draw, scope, name) {
      const edges = randomEdges(draw, scope.lengthOf(vertices), scope.lengthOf(edgeCount), options).map(oriented);
      return weight ? edges.map(([from, to]) => [from, to, weight.generate(draw, scope, name)]) : edges;
    },
    shrink: (edges, scope) =>
      shrinkItems(edges, function* ([from, to, value]): Generator<Edge> {
        if (weight) for (const lighter of weight.shrink(value, scope)) yield [from, to, lighter];
        if (from > to) yield weight ? [to, from, value] : [to, from];
      }),
    fit(edges, scope, cut) {
      const refit = ([from, to, value]: Edge): Edge => (weight ? [from, to, weight.fit(value, scope)] : [from, to]);
      if (cut?.count !== vertices) {
        const { start, surplus } = planCut(edges.length, edgeCount, scope, cut);
        return edges.toSpliced(start, surplus).map(refit);
      }
      const { start, surplus } = planCut(scope.lengthOf(vertices) + cut.removed, vertices, scope, cut);
      const order = scope.lengthOf(vertices) + cut.removed;
      const kept = withoutVertices(order, edges, start + 1, surplus)
        .map(oriented)
        .filter(edgeFilter(order, options));
      // A vertex takes edges with it, so this is the one place where a count follows what it counts.
      if (typeof edgeCount === 'string') scope.holderOf(edgeCount).values[edgeCount] = kept.length;
      return weight ? kept.map(refit) : kept;
    },
  };
}

/** Accepts each edge that is allowed after those it has accepted before. */
function edgeFilter(
  order: number,
  { directed, ascending, multi, loops = multi }: GraphOptions,
): (edge: Edge) => boolean {
  // Most vertices of a sparse graph start one edge, which needs no set.
  const firstTarget = new Int32Array(multi ? 0 : Math.min(order + 1, 2 ** 22));
  const others = new Set<number | string>();
  return ([a, b]) => {
    if (a === b && !loops) return false;
    if (multi) return true;
    const [from, to] = (directed && !ascending) || a > b ? [a, b] : [b, a];
    if (firstTarget[from] === to) return false;
    if (firstTarget[from] === 0 && to < 2 ** 31) {
      firstTarget[from] = to;
      return true;
    }
    return others.size < others.add(order < 2 ** 26 ? from * (order + 1) + to : `${from} ${to}`).size;
  };
}

class Components {
  /** 0 for a leader. */
  private readonly above: number[];

  constructor(order: number) {
    this.above = order < 2 ** 24 ? new Array(order + 1).fill(0) : [];
  }

  leaderOf(vertex: number): number {
    let leader = vertex;
    for (let next = this.above[leader]; next; next = this.above[leader]) {
      const skip = this.above[next] || next;
      this.above[leader] = skip;
      leader = skip;
    }
    return leader;
  }

  /** Both are leaders. */
  merge(vertex: number, into: number): void {
    if (vertex !== into) this.above[vertex] = into;
  }
}

/** A vertex that no path joins to vertex 1, if there is one. */
export function firstUnconnected(order: number, edges: Edge[]): number | undefined {
  const parts = new Components(order);
  for (const [from, to] of edges) parts.merge(parts.leaderOf(from), parts.leaderOf(to));
  for (let vertex = 2; vertex <= order; vertex++) if (parts.leaderOf(vertex) !== parts.leaderOf(1)) return vertex;
  return undefined;
}

/** Merges each dropped vertex into a neighbour, which keeps a tree a tree, and closes the gap in the numbering. */
function withoutVertices(order: number, edges: Edge[], first: number, count: number): Edge[] {
  const dropped = (vertex: number) => vertex >= first && vertex < first + count;
  const parts = new Components(order);
  const unmerged = edges.filter((edge) => {
    const [from, to] = [parts.leaderOf(edge[0]), parts.leaderOf(edge[1])];
    if (dropped(from)) parts.merge(from, to);
    else if (dropped(to)) parts.merge(to, from);
    return !dropped(from) && !dropped(to);
  });
  const renumber = (vertex: number) => (vertex >= first ? vertex - count : vertex);
  return unmerged.map(([a, b, weight]) => {
    const [from, to] = [renumber(parts.leaderOf(a)), renumber(parts.leaderOf(b))];
    return weight === undefined ? [from, to] : [from, to, weight];
  });
}

const PARENTS = { path: (child: number) => child - 1, star: () => 1, balanced: (child: number) => child >> 1 };

/** What gives each vertex from 2 on a lower one. Paths, stars and balanced trees are rare by chance, and break solvers. */
export function parentChooser({ random, shape }: Draw): (child: number) => number {
  const anyEarlier = (child: number) => random.int(1, child - 1);
  return shape.tree
    ? PARENTS[shape.tree]
    : random.pick([anyEarlier, anyEarlier, PARENTS.path, PARENTS.star, PARENTS.balanced]);
}

function randomEdges(draw: Draw, order: number, wanted: number, options: GraphOptions): Edge[] {
  const { random, shape } = draw;
  const isNew = edgeFilter(order, options);
  const edges: Edge[] = [];
  const add = (from: number, to: number) => edges.length < wanted && isNew([from, to]) && edges.push([from, to]);
  if (options.connected || shape.tree || random.chance(0.3)) {
    const parentOf = parentChooser(draw);
    for (let child = 2; child <= order; child++) add(parentOf(child), child);
  }
  if (!options.multi && order * order <= 4 * wanted) {
    for (const pair of random.distinct(order * order, 0, order * order - 1))
      add(1 + Math.floor(pair / order), 1 + (pair % order));
  } else if (order > 1 || options.loops !== false) {
    while (edges.length < wanted) add(random.int(1, order), random.int(1, order));
  }
  if (shape.tree) {
    if (shape.flipped) for (const edge of edges) edge.reverse();
    return shape.reversed ? edges.reverse() : edges;
  }
  const labels = random.distinct(order, 1, order);
  for (const edge of edges) [edge[0], edge[1]] = [labels[edge[0] - 1], labels[edge[1] - 1]];
  return random.shuffle(edges);
}
