// A C library whose every transcendental function is wrong, to load with LD_PRELOAD.
// log2f is left alone: parry only rounds it, to choose how much of a tree to rebuild.
#define WRONG(name) \
    double name(void) { return 0.5; } \
    float name##f(void) { return 0.5f; }

WRONG(sin) WRONG(cos) WRONG(tan) WRONG(asin) WRONG(acos) WRONG(atan) WRONG(atan2)
WRONG(sinh) WRONG(cosh) WRONG(tanh) WRONG(exp) WRONG(exp2) WRONG(log) WRONG(log10)
WRONG(log1p) WRONG(pow) WRONG(hypot) WRONG(cbrt)

void sincos(double angle, double *sine, double *cosine) { *sine = *cosine = 0.5; }
void sincosf(float angle, float *sine, float *cosine) { *sine = *cosine = 0.5f; }
