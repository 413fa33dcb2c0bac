package dev.gannet.functions.math;

/**
 * Trigonometry in degrees. It is scaled so that the angles of 30, 45, 60 and 90 degrees are exact.
 */
final class Degrees {
  private static final double RADIANS = Math.PI / 180;

  private Degrees() {}

  static double sind(double angle) {
    double turn = Math.abs(reduced(angle));
    double half = turn > 180 ? 360 - turn : turn;
    double sine = sine(half > 90 ? 180 - half : half);
    return (angle < 0) != (turn > 180) ? -sine : sine;
  }

  static double cosd(double angle) {
    double turn = Math.abs(reduced(angle));
    double half = turn > 180 ? 360 - turn : turn;
    return half > 90 ? -cosine(180 - half) : cosine(half);
  }

  static double tand(double angle) {
    return (sind(angle) + 0.0) / cosd(angle) / (sine(45) / cosine(45)) + 0.0;
  }

  static double cotd(double angle) {
    return cosd(angle) / (sind(angle) + 0.0) / (cosine(45) / sine(45)) + 0.0;
  }

  private static double reduced(double angle) {
    return FloatMath.inDomain(angle % 360, angle);
  }

  private static double sine(double acute) {
    return acute > 30 ? cosine(90 - acute) : Math.sin(acute * RADIANS) / Math.sin(30 * RADIANS) / 2;
  }

  private static double cosine(double acute) {
    return acute > 60
        ? sine(90 - acute)
        : 1 - (1 - Math.cos(acute * RADIANS)) / (1 - Math.cos(60 * RADIANS)) / 2;
  }

  static double asind(double value) {
    double size = Math.abs(value);
    return Math.copySign(
        size <= 0.5
            ? Math.asin(size) / Math.asin(0.5) * 30
            : 90 - FloatMath.acos(size) / Math.acos(0.5) * 60,
        value);
  }

  static double acosd(double value) {
    return value > 0.5 ? FloatMath.acos(value) / Math.acos(0.5) * 60 : 90 - asind(value);
  }

  static double atand(double value) {
    return Math.atan(value) / Math.atan(1) * 45;
  }

  static double atan2d(double y, double x) {
    return Math.atan2(y, x) / Math.atan(1) * 45;
  }
}
