/* Put before a C++ program only where its chance is steered. The parts of <random> that it draws with then ask the companion. */
#include <random>

extern "C" double gradewright_draw(const void *caller, double size, double own);

namespace std {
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
}

/* Only the last link is steered: a device seeds an engine, and an engine feeds a distribution. */
#if defined(STEERS_DISTRIBUTIONS)
#define uniform_int_distribution steered_int_distribution
#define uniform_real_distribution steered_real_distribution
#define bernoulli_distribution steered_bernoulli_distribution
#elif defined(STEERS_ENGINES) || defined(WATCHES_ENGINES)
#define mt19937 steered_engine<std::mt19937>
#define mt19937_64 steered_engine<std::mt19937_64>
#define minstd_rand steered_engine<std::minstd_rand>
#define default_random_engine steered_engine<std::default_random_engine>
#else
#define random_device steered_engine<std::random_device>
#endif
