// The gpu engine's kernels, in OpenCL C 1.2. program.cpp defines STAGES, MARGIN and STRIP before
// this text, and the rule's `next_even` and `next_odd` after it.
//
// A board is cut into strips, STRIP cells wide. One row of a strip is a uint4 of 128 cells, with an
// empty MARGIN on each side. Cell i is bit i / 4 of word i % 4, so most neighbors line up without a
// shift. Row y of all the strips of all the boards is contiguous, and adjacent work-items take
// adjacent strips. Work-items never communicate: each reads one buffer, and writes its own part of
// another.

#if defined(__NV_CL_C_VERSION) || defined(__NVPTX__)
#define GATE(out, table, a, b, c) \
  __asm__("lop3.b32 %0, %1, %2, %3, " #table ";" : "=r"(out) : "r"(a), "r"(b), "r"(c))
#else
#define PAIR(table, b, c) \
  (((table) & 8 ? b & c : 0) | ((table) & 4 ? b & ~c : 0) | \
   ((table) & 2 ? ~b & c : 0) | ((table) & 1 ? ~b & ~c : 0))
#define GATE(out, table, a, b, c) out = bitselect(PAIR(table, b, c), PAIR(table >> 4, b, c), a)
#endif

uint4 next_even(uint4 row0, uint4 row1, uint4 row2);
uint4 next_odd(uint4 row0, uint4 row1, uint4 row2);

// `DeviceBoards::Job` describes these.
typedef struct {
  int width, height, boards, wraps, strips, pitch, rows, first_item, option;
} Job;

// A work-item's share: rows `top` to `end` - 1 of one strip. It is empty for surplus work-items.
typedef struct {
  int board, strip, top, end;
} Share;

Share share_of(Job job) {
  const int item = job.first_item + (int)get_global_id(0);
  const int columns = job.boards * job.strips;
  const int top = item / columns * job.rows;
  const Share share = {item % columns / job.strips, item % job.strips, top,
                       min(top + job.rows, job.height)};
  return share;
}

// The index of the first strip in row y of the share's board.
size_t row_at(Job job, Share share, int y) {
  return ((size_t)y * job.boards + share.board) * job.strips;
}

// Cells 0 to `count` - 1.
uint4 first_cells(int count) {
  const int4 bits = clamp((count + (int4)(3, 2, 1, 0)) >> 2, (int4)0, (int4)32);
  return select(((uint4)1 << as_uint4(bits)) - 1u, (uint4)~0u, bits == 32);
}

// Moves cell i to i + distance, which may be negative. The last three cells must be empty.
uint4 moved(uint4 cells, int distance) {
  if (distance & 1) cells = (uint4)(cells.w << 1, cells.xyz);
  if (distance & 2) cells = (uint4)(cells.zw << 1, cells.xy);
  return distance >= 0 ? cells << (distance >> 2) : cells >> -(distance >> 2);
}

uint4 with_left_margin(global const uint4* row, int strip) {
  return strip > 0 ? row[strip] | row[strip - 1] >> STRIP / 4 : row[strip];
}

// A strip with both margins filled. A torus narrower than a margin gets only `width` cells there.
uint4 with_margins(Job job, global const uint4* row, int strip) {
  const int last = job.strips - 1;
  const int to_edge = job.width - strip * STRIP;
  uint4 cells = with_left_margin(row, strip);
  if (strip < last) cells |= row[strip + 1] << STRIP / 4;
  if (job.wraps && to_edge < STRIP + MARGIN) cells |= moved(row[0], to_edge);
  if (job.wraps && strip == 0) cells |= moved(with_left_margin(row, last), last * STRIP - job.width);
  return cells;
}

// Passes each row through a pipeline of STAGES generations, in registers. A stage keeps the last
// two rows that it was given, and so is one row behind the stage before. Stage n steps only if bit
// n of the option is set. Each step spoils one more cell of the margins.
kernel void advance(Job job, global const uint4* restrict from, global uint4* restrict to) {
  const Share share = share_of(job);
  if (share.top >= share.end) return;
  const uint4 on_board = first_cells(MARGIN + job.width - share.strip * STRIP) &
                         ~first_cells(share.strip == 0 ? MARGIN : 0);
  const uint4 own = on_board & first_cells(MARGIN + STRIP) & ~first_cells(MARGIN);
  const uint4 may_live = job.wraps ? (uint4)~0u : on_board;
  uint4 above[STAGES], middle[STAGES];
#pragma unroll
  for (int stage = 0; stage < STAGES; ++stage) above[stage] = middle[stage] = 0;

  const int first = share.top - STAGES;
  int source = (first % job.height + job.height) % job.height;
  uint4 ahead = with_margins(job, from + row_at(job, share, source), share.strip);
  for (int y = first; y < share.end + STAGES; ++y) {
    uint4 cells = job.wraps || source == y ? ahead : (uint4)0;
    // The next row loads while this one is stepped.
    source = source + 1 < job.height ? source + 1 : 0;
    ahead = with_margins(job, from + row_at(job, share, source), share.strip);
#pragma unroll
    for (int stage = 0; stage < STAGES; ++stage) {
      const uint4 below = cells;
      cells = middle[stage];
      if ((job.option >> stage & 1) && y >= first + 2 * (stage + 1)) {
        const uint is_row = job.wraps || (uint)(y - stage - 1) < (uint)job.height ? ~0u : 0;
        cells = may_live & is_row & (stage % 2 ? next_odd(above[stage], cells, below)
                                               : next_even(above[stage], cells, below));
      }
      above[stage] = middle[stage];
      middle[stage] = below;
    }
    if (y - STAGES >= share.top) to[row_at(job, share, y - STAGES) + share.strip] = cells & own;
  }
}

// Converts plain rows, as the host has them, to strips. If the option is set, converts them back.
kernel void convert(Job job, global uint4* restrict strips, global uchar* restrict plain) {
  const Share share = share_of(job);
  const int before = share.strip * (STRIP / 8);
  const int count = min(STRIP / 8, (job.width + 7) / 8 - before);
  const uint4 word = (uint4)(0, 1, 2, 3);
  for (int y = share.top; y < share.end; ++y) {
    global uint4* place = strips + row_at(job, share, y) + share.strip;
    global uchar* bytes = plain + ((size_t)share.board * job.height + y) * job.pitch + before;
    if (job.option) {
      uint4 cells = *place >> MARGIN / 4;
      for (int i = 0; i < count; ++i, cells >>= 2) {
        const uint4 bits = ((cells & 1u) | (cells & 2u) << 3) << word;
        bytes[i] = bits.x | bits.y | bits.z | bits.w;
      }
    } else {
      uint4 cells = 0;
      for (int i = count - 1; i >= 0; --i) {
        const uint4 bits = (uint4)bytes[i] >> word;
        cells = cells << 2 | (bits & 1u) | (bits >> 3 & 2u);
      }
      *place = cells << MARGIN / 4;
    }
  }
}

// Adds up the live cells, or those that differ from `other` if the option is set. The totals are
// the two halves of their number, and the greatest ~x, ~y, x and y.
kernel void measure(Job job, global const uint4* strips, global uint* totals,
                    global const uint4* other) {
  const Share share = share_of(job);
  uint4 counts = 0, columns = 0;
  uint top = ~0u, bottom = 0, left = ~0u, right = 0;
  for (int y = share.top; y < share.end; ++y) {
    const size_t place = row_at(job, share, y) + share.strip;
    const uint4 cells = job.option ? strips[place] ^ other[place] : strips[place];
    if ((cells.x | cells.y | cells.z | cells.w) == 0) continue;
    counts += popcount(cells);
    columns |= cells;
    top = min(top, (uint)y);
    bottom = y;
  }
  const uint count = counts.x + counts.y + counts.z + counts.w;
  if (count == 0) return;
  for (int i = 0; i < 4; ++i, columns = columns.yzwx) {
    if (columns.x == 0) continue;
    const uint x = share.strip * STRIP + i - MARGIN;
    left = min(left, x + 4 * (31 - clz(columns.x & -columns.x)));
    right = max(right, x + 4 * (31 - clz(columns.x)));
  }
  if (atomic_add(totals, count) + count < count) atomic_inc(totals + 1);
  atomic_max(totals + 2, ~left);
  atomic_max(totals + 3, ~top);
  atomic_max(totals + 4, right);
  atomic_max(totals + 5, bottom);
}
