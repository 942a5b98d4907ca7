// Stands in for GCC's bits/stdc++.h where the compiler has none.
#pragma once
#include <algorithm>
#if __has_include(<any>)
#include <any>
#endif
#include <array>
#include <atomic>
#if __has_include(<bit>)
#include <bit>
#endif
#include <bitset>
#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfenv>
#include <cfloat>
#if __has_include(<charconv>)
#include <charconv>
#endif
#include <chrono>
#include <cinttypes>
#include <climits>
#include <clocale>
#include <cmath>
#if __has_include(<compare>)
#include <compare>
#endif
#include <complex>
#if __has_include(<concepts>)
#include <concepts>
#endif
#include <condition_variable>
#include <csetjmp>
#include <csignal>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <cwctype>
#include <deque>
#include <exception>
#if __has_include(<format>)
#include <format>
#endif
#include <forward_list>
#include <fstream>
#include <functional>
#include <future>
#include <initializer_list>
#include <iomanip>
#include <ios>
#include <iostream>
#include <istream>
#include <iterator>
#include <limits>
#include <list>
#include <locale>
#include <map>
#include <memory>
#include <mutex>
#include <new>
#if __has_include(<numbers>)
#include <numbers>
#endif
#include <numeric>
#if __has_include(<optional>)
#include <optional>
#endif
#include <ostream>
#include <queue>
#include <random>
#if __has_include(<ranges>)
#include <ranges>
#endif
#include <ratio>
#include <regex>
#include <set>
#if __has_include(<span>)
#include <span>
#endif
#include <sstream>
#include <stack>
#include <stdexcept>
#include <streambuf>
#include <string>
#if __has_include(<string_view>)
#include <string_view>
#endif
#include <thread>
#include <tuple>
#include <type_traits>
#include <typeindex>
#include <typeinfo>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <valarray>
#if __has_include(<variant>)
#include <variant>
#endif
#include <vector>
