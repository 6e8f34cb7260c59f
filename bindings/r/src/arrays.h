/* Arrays between R and C. C's row-major shape is R's dim reversed, so doubles cross without a copy.
 * Matrices that are [row, column] in both have their two fastest axes swapped. So do results in
 * single precision, which are copied anyway, and then have their frames in rows. */

typedef enum { F64, F32, SIZE, I32, I64, U8, C64 } element;

static const size_t BYTES[] = {8, 4, sizeof(size_t), 4, 8, 1, 16};

typedef struct {
    element type;
    int rank, base, is_matrix;
    size_t shape[3], entries;
    void *data;
    /* The R vector of a result. */
    SEXP result;
    /* On the routine's stack: R's allocator is too slow for one frame of a stream. */
    float *room;
} array;

enum { ROOM = 64 };

#define FORM(type, rank, base, is_matrix)                                                          \
    ((array){                                                                                      \
        type, rank, base, is_matrix, {0}, 0, NULL, NULL, type == F32 ? (float[ROOM]){0} : NULL})

/* It is freed when the routine ends, also by an error. */
static void *scratch(size_t entries, element type) {
    return R_alloc(entries + 1, (int)BYTES[type]);
}

static void *room_for(const array *own, element type) {
    return own->room && own->entries <= ROOM ? own->room : scratch(own->entries, type);
}

enum { TILE = 512 };

static size_t within_tile(size_t len) { return len < TILE ? len : TILE; }

/* Writes each of `count` blocks [rows][columns] as [columns][rows]. Four rows at a time fill a
 * vector, and are few enough for the prefetcher. */
#define TRANSPOSER(name, To, From)                                                                 \
    static void name##_tile(To *restrict to, const From *restrict from, size_t rows,               \
                            size_t columns, size_t height, size_t width) {                         \
        size_t row = 0;                                                                            \
        for (; row + 4 <= height; row += 4)                                                        \
            for (size_t column = 0; column < width; column++) {                                    \
                To *home = to + column * rows + row;                                               \
                const From *own = from + row * columns + column;                                   \
                home[0] = own[0], home[1] = own[columns];                                          \
                home[2] = own[2 * columns], home[3] = own[3 * columns];                            \
            }                                                                                      \
        for (; row < height; row++)                                                                \
            for (size_t column = 0; column < width; column++)                                      \
                to[column * rows + row] = from[row * columns + column];                            \
    }                                                                                              \
    static void name(To *to, const From *from, size_t count, size_t rows, size_t columns) {        \
        for (; count > 0; count--, to += rows * columns, from += rows * columns)                   \
            for (size_t top = 0; top < rows; top += TILE)                                          \
                for (size_t left = 0; left < columns; left += TILE)                                \
                    name##_tile(to + left * rows + top, from + top * columns + left, rows,         \
                                columns, within_tile(rows - top), within_tile(columns - left));    \
    }

TRANSPOSER(transpose_doubles, double, double)
TRANSPOSER(transpose_narrowing, float, double)
TRANSPOSER(transpose_widening, double, float)
TRANSPOSER(transpose_complex, Rcomplex, Rcomplex)

static const double *doubles(SEXP values, const char *name) {
    if (TYPEOF(values) == REALSXP && !Rf_inherits(values, "integer64")) {
        return REAL_RO(values);
    }
    if ((TYPEOF(values) != INTSXP && TYPEOF(values) != LGLSXP) || Rf_isFactor(values)) {
        INVALID("`%s` must be numeric", name);
    }
    double *all = scratch(XLENGTH(values), F64);
    const int *own = INTEGER_RO(values);
    for (R_xlen_t at = 0, end = XLENGTH(values); at < end; at++) {
        all[at] = own[at] == NA_INTEGER ? NA_REAL : own[at];
    }
    return all;
}

static void transpose_reals(void *to, element type, const double *from, size_t count, size_t rows,
                            size_t columns) {
    if (type == F32) {
        transpose_narrowing(to, from, count, rows, columns);
    } else {
        transpose_doubles(to, from, count, rows, columns);
    }
}

/* The points of a list of [point, channel] or [point, channel, path], one after the other. */
static array gather(SEXP list, array own, const char *name) {
    for (int is_copying = 0; is_copying < 2; is_copying++) {
        size_t done = 0;
        for (R_xlen_t at = 0; at < XLENGTH(list); at++) {
            SEXP part = VECTOR_ELT(list, at);
            if (!Rf_isVectorAtomic(part)) {
                INVALID("`%s` must be numeric", name);
            }
            size_t points = Rf_nrows(part), channels = Rf_ncols(part), entries = XLENGTH(part);
            if (at > 0 && channels != own.shape[1]) {
                INVALID("the parts of `%s` have %zu and %zu channels", name, own.shape[1],
                        channels);
            }
            if (is_copying && entries > 0) {
                transpose_reals((char *)own.data + done * BYTES[own.type], own.type,
                                doubles(part, name), entries / (points * channels), channels,
                                points);
            }
            own.shape[1] = channels;
            done += entries;
        }
        own.entries = done;
        own.data = is_copying ? own.data : scratch(done, own.type);
    }
    own.shape[0] = own.shape[1] ? own.entries / own.shape[1] : 0;
    return own;
}

/* The inverse of `gather`: a [point, channel] for each run of the columns of `points`. */
static SEXP call_split_points(SEXP points, SEXP offsets) {
    const double *ends = REAL_RO(offsets);
    size_t channels = Rf_nrows(points);
    SEXP list = PROTECT(Rf_allocVector(VECSXP, XLENGTH(offsets) - 1));
    for (R_xlen_t at = 0; at < XLENGTH(list); at++) {
        size_t first = (size_t)ends[at], len = (size_t)ends[at + 1] - first;
        SEXP part = SET_VECTOR_ELT(list, at, Rf_allocMatrix(REALSXP, (int)len, (int)channels));
        transpose_doubles(REAL(part), REAL_RO(points) + first * channels, 1, len, channels);
    }
    UNPROTECT(1);
    return list;
}

static void read_shape(array *own, SEXP values, const char *name) {
    SEXP dim = Rf_getAttrib(values, R_DimSymbol);
    int rank = Rf_length(dim), last = own->rank - 1;
    own->entries = own->shape[0] = XLENGTH(values);
    if (last == 0) {
        return;
    }
    /* Points by column may come as [channel, point, path]. */
    int is_batch = rank == 3 && last == 1 && !own->is_matrix;
    if (rank != own->rank && !is_batch) {
        INVALID("`%s` has %d dimensions, but needs %d", name, rank ? rank : 1, own->rank);
    }
    for (int axis = 0; axis <= last; axis++) {
        own->shape[last - (own->is_matrix && axis < 2 ? 1 - axis : axis)] = INTEGER_ELT(dim, axis);
    }
    own->shape[0] *= is_batch ? INTEGER_ELT(dim, 2) : 1;
}

static void *wholes(const array *own, const double *from, const char *name) {
    void *all = scratch(own->entries, own->type);
    double most = own->type == SIZE ? EXACT : own->type == I32 ? INT32_MAX : 1;
    for (size_t at = 0; at < own->entries; at++) {
        int64_t value = whole(from[at], own->base, most, name) - own->base;
        if (own->type == SIZE) {
            ((size_t *)all)[at] = (size_t)value;
        } else if (own->type == I32) {
            ((int32_t *)all)[at] = (int32_t)value;
        } else {
            ((uint8_t *)all)[at] = (uint8_t)value;
        }
    }
    return all;
}

static array array_in(SEXP values, array own, int is_optional, const char *name) {
    if (is_optional && Rf_isNull(values)) {
        return own;
    }
    if (TYPEOF(values) == VECSXP && own.rank == 2 && own.type <= F32 && !own.is_matrix) {
        return gather(values, own, name);
    }
    if (!Rf_isVectorAtomic(values) || (own.type == C64) != (TYPEOF(values) == CPLXSXP)) {
        INVALID("`%s` must be %s", name, own.type == C64 ? "complex" : "numeric");
    }
    read_shape(&own, values, name);
    size_t rows = own.is_matrix ? own.shape[own.rank - 1] : 1;
    size_t columns = own.is_matrix ? own.shape[own.rank - 2] : own.entries;
    size_t count = own.entries ? own.entries / (rows * columns) : 0;
    if (own.type == I32 && own.base == 0 && TYPEOF(values) == INTSXP) {
        own.data = (void *)INTEGER_RO(values);
    } else if (own.type == I64) {
        own.data = scratch(own.entries, I64);
        for (size_t at = 0; at < own.entries; at++) {
            ((int64_t *)own.data)[at] = int64_at(values, at, name);
        }
    } else if (own.type == C64) {
        transpose_complex(own.data = scratch(own.entries, C64), COMPLEX_RO(values), count, rows,
                          columns);
    } else {
        own.data = (void *)doubles(values, name);
        if (own.is_matrix || own.type == F32) {
            element real = own.type == F32 ? F32 : F64;
            const double *from = own.data;
            transpose_reals(own.data = room_for(&own, real), real, from, count, rows, columns);
        }
        own.data = own.type > F32 ? wholes(&own, own.data, name) : own.data;
    }
    /* R gives no usable address for an empty vector. */
    own.data = own.entries ? own.data : scratch(1, own.type);
    return own;
}

static array texts_in(SEXP values, const char *name) {
    array own = FORM(SIZE, 1, 0, 0);
    own.entries = own.shape[0] = Rf_xlength(values);
    const char **all = own.data = R_alloc(own.entries + 1, sizeof *all);
    for (size_t at = 0; at < own.entries; at++) {
        all[at] = text_at(values, at, name);
    }
    return own;
}

static void ensure_shape(const array *own, const size_t *wanted, const char *name) {
    for (int axis = 0; own->data && axis < own->rank; axis++) {
        if (own->shape[axis] != wanted[axis]) {
            const char *matrix[] = {"layers", "rows", "columns"},
                       *series[] = {"items", "entries in each item"};
            const char *what = own->is_matrix   ? matrix[axis + 3 - own->rank]
                               : own->rank == 1 ? "entries"
                                                : series[axis > 0];
            INVALID("`%s` has %zu %s, but needs %zu", name, own->shape[axis], what, wanted[axis]);
        }
    }
}

static int is_swapped(const array *own) {
    return own->is_matrix || (own->type == F32 && own->rank > 1);
}

/* Makes and protects a result; without a shape, NULL. */
static array array_out(array own, const size_t *shape) {
    double entries = shape ? 1 : 0;
    for (int axis = 0; shape && axis < own.rank; axis++) {
        entries *= (double)(own.shape[axis] = shape[axis]);
        if (entries > (double)R_XLEN_T_MAX || (own.rank > 1 && shape[axis] > INT32_MAX)) {
            fail("too_large", "the result is too large for R");
        }
    }
    check(entries > 1e7 ? cadlag.memory_check(entries * 8) : NULL, 0);
    own.entries = (size_t)entries;
    SEXPTYPE type = own.type == I32 ? INTSXP : own.type == C64 ? CPLXSXP : REALSXP;
    PROTECT(own.result = shape ? Rf_allocVector(type, own.entries) : R_NilValue);
    if (own.entries > 0 && !is_swapped(&own) && own.type != F32 && own.type != SIZE) {
        own.data = type == INTSXP ? (void *)INTEGER(own.result) : (void *)REAL(own.result);
    } else if (own.entries > 0) {
        own.data = room_for(&own, own.type);
    }
    return own;
}

static SEXP array_result(const array *own) {
    int last = own->rank - 1, swaps = is_swapped(own);
    size_t rows = swaps ? own->shape[last - 1] : 1,
           columns = swaps ? own->shape[last] : own->entries;
    size_t count = own->entries ? own->entries / (rows * columns) : 0;
    if (Rf_isNull(own->result)) {
        return R_NilValue;
    } else if (own->type == F32) {
        transpose_widening(REAL(own->result), own->data, count, rows, columns);
    } else if (own->type == C64) {
        transpose_complex(COMPLEX(own->result), own->data, count, rows, columns);
    } else if (swaps) {
        transpose_doubles(REAL(own->result), own->data, count, rows, columns);
    } else if (own->type == SIZE) {
        double *to = REAL(own->result);
        for (size_t at = 0; at < own->entries; at++) {
            to[at] = (double)((const size_t *)own->data)[at] + own->base;
        }
    }
    if (last > 0) {
        SEXP dim = PROTECT(Rf_allocVector(INTSXP, own->rank));
        for (int axis = 0; axis <= last; axis++) {
            INTEGER(dim)[axis] = (int)own->shape[last - (swaps && axis < 2 ? 1 - axis : axis)];
        }
        Rf_setAttrib(own->result, R_DimSymbol, dim);
        UNPROTECT(1);
    }
    return own->result;
}

/* What a handle lends out is copied, since closing it would take that away. */
static SEXP lent_out(const void *data, array own, const size_t *shape) {
    own = array_out(own, data ? shape : NULL);
    if (own.type == I32) {
        for (size_t at = 0; at < own.entries; at++) {
            ((int32_t *)own.data)[at] = (int32_t)((uint32_t)((const int32_t *)data)[at] + own.base);
        }
    } else if (own.entries > 0) {
        memcpy(own.data, data, own.entries * BYTES[own.type]);
    }
    SEXP result = array_result(&own);
    UNPROTECT(1);
    return result;
}
