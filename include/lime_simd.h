/* lime-simd: the whole library. Each of its four parts also has a header of its own. */

#ifndef LSIMD_H
#define LSIMD_H

#include "lime_simd_bench.h"
#include "lime_simd_digest.h"
#include "lime_simd_scan.h"
#include "lime_simd_sql.h"

#endif /* LSIMD_H */
