class Solution {
    public long __function__(long a, long b) {
        return a + b;
    }
}
