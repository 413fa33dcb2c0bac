package dev.gannet.deploy.random;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The random choices of one generator, and its supply of new names. */
final class Dice {
  private final Random random;
  private int names;

  Dice(long seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean oneIn(int times) {
    return below(times) == 0;
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  String pick(String... choices) {
    return choices[below(choices.length)];
  }

  /** The text one time in so many, and otherwise nothing. */
  String maybe(int times, Supplier<String> text) {
    return oneIn(times) ? text.get() : "";
  }

  Type type() {
    return oneIn(3) ? Type.INT : pick(List.of(Type.values()));
  }

  /** From one to so many. */
  <T> List<T> some(int most, Supplier<T> element) {
    return Stream.generate(element).limit(1 + below(most)).toList();
  }

  String name(String prefix) {
    return prefix + names++;
  }
}
