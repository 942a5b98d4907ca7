fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let sum: i64 = input.split_whitespace().map(|token| token.parse::<i64>().unwrap()).sum();
    println!("{sum}");
}
