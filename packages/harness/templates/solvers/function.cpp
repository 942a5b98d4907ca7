#include <string>
#include <vector>

long long __function__(long long a, long long b) {
    return a + b;
}
