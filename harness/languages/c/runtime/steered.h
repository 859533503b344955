/* Put before a C++ program whose chance is steered or may come from the clock. Parts of <random> then ask the companion. */
#include <random>

extern "C" double gradewright_draw(const void *caller, double size, double own);
extern "C" unsigned long long gradewright_seed(unsigned long long seed);

namespace std {
/* An engine like any other, but for a seed that was read off the clock. */
template <class Engine> struct steady_engine : Engine {
    typedef typename Engine::result_type result_type;
    using Engine::Engine;
    steady_engine() {}
    explicit steady_engine(result_type own) : Engine(result_type(gradewright_seed(own))) {}
    template <class Seed> void seed(Seed &&own) { *this = steady_engine(own); }
    void seed() { Engine::seed(); }
};

template <class Whole = int> struct steered_int_distribution : uniform_int_distribution<Whole> {
    steered_int_distribution() {}
    explicit steered_int_distribution(Whole low, Whole high = numeric_limits<Whole>::max())
        : uniform_int_distribution<Whole>(low, high) {}
    using uniform_int_distribution<Whole>::operator();
    template <class Engine> __attribute__((noinline)) Whole operator()(Engine &engine) {
        Whole own = uniform_int_distribution<Whole>::operator()(engine);
        /* A double cannot tell large bounds apart. */
        unsigned long long low = this->a();
        double size = (this->b() - low) + 1.0;
        if (size > 1e14) return own;
        return low + (long long) (gradewright_draw(__builtin_return_address(0), size, (own - low + 0.5) / size) * size);
    }
};

template <class Real = double> struct steered_real_distribution : uniform_real_distribution<Real> {
    steered_real_distribution() {}
    explicit steered_real_distribution(Real low, Real high = 1) : uniform_real_distribution<Real>(low, high) {}
    using uniform_real_distribution<Real>::operator();
    template <class Engine> __attribute__((noinline)) Real operator()(Engine &engine) {
        Real own = uniform_real_distribution<Real>::operator()(engine);
        double low = this->a(), span = this->b() - low;
        if (!(span > 0)) return own;
        double fraction = (own - low) / span, drawn = gradewright_draw(__builtin_return_address(0), 0, fraction);
        /* Scaling back would round the program's own value. */
        return drawn == fraction ? own : low + span * drawn;
    }
};

struct steered_bernoulli_distribution : bernoulli_distribution {
    explicit steered_bernoulli_distribution(double odds = 0.5) : bernoulli_distribution(odds) {}
    using bernoulli_distribution::operator();
    template <class Engine> __attribute__((noinline)) bool operator()(Engine &engine) {
        double own = bernoulli_distribution::operator()(engine) ? p() / 2 : (1 + p()) / 2;
        return gradewright_draw(__builtin_return_address(0), 0, own) < p();
    }
};

template <class Engine> struct steered_engine : Engine {
    typedef typename Engine::result_type result_type;
    using Engine::Engine;
#if defined(WATCHES_ENGINES)
    /* Nothing is steered in this run, so each draw is only reported. */
    __attribute__((noinline)) result_type operator()() {
        result_type own = Engine::operator()();
        gradewright_draw(__builtin_return_address(0), 0, (own % 2147483647 + 0.5) / 2147483647);
        return own;
    }
#else
    /* Only in rand's range does a steered draw give its value both by a remainder and by scaling. */
    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return 2147483646; }
    __attribute__((noinline)) result_type operator()() {
        double own = (Engine::operator()() % (max() + 1) + 0.5) / (max() + 1);
        return gradewright_draw(__builtin_return_address(0), 0, own) * (max() + 1);
    }
#endif
};

#if defined(STEERS_ENGINES) || defined(WATCHES_ENGINES)
template <class Engine> using usual_engine = steered_engine<steady_engine<Engine>>;
#else
template <class Engine> using usual_engine = steady_engine<Engine>;
#endif

/* Each gets a plain name, so that `using std::mt19937` still compiles. */
typedef usual_engine<mt19937> steady_mt19937;
typedef usual_engine<mt19937_64> steady_mt19937_64;
typedef usual_engine<minstd_rand> steady_minstd_rand;
typedef usual_engine<minstd_rand0> steady_minstd_rand0;
typedef usual_engine<default_random_engine> steady_default_random_engine;
typedef steady_engine<ranlux24> steady_ranlux24;
typedef steady_engine<ranlux48> steady_ranlux48;
typedef steady_engine<knuth_b> steady_knuth_b;
}

#define mt19937 steady_mt19937
#define mt19937_64 steady_mt19937_64
#define minstd_rand steady_minstd_rand
#define minstd_rand0 steady_minstd_rand0
#define default_random_engine steady_default_random_engine
#define ranlux24 steady_ranlux24
#define ranlux48 steady_ranlux48
#define knuth_b steady_knuth_b

/* Only the last link is steered: a device seeds an engine, and an engine feeds a distribution. */
#if defined(STEERS_DISTRIBUTIONS)
#define uniform_int_distribution steered_int_distribution
#define uniform_real_distribution steered_real_distribution
#define bernoulli_distribution steered_bernoulli_distribution
#elif defined(STEERS_DEVICE)
#define random_device steered_engine<std::random_device>
#endif
