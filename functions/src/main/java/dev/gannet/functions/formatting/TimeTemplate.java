package dev.gannet.functions.formatting;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A format for dates and times. */
record TimeTemplate(List<Template.Item> items) {
  static final List<String> MONTHS =
      Stream.of(Month.values()).map(TimeTemplate::capitalized).toList();

  /** From Monday. */
  static final List<String> DAYS =
      Stream.of(DayOfWeek.values()).map(TimeTemplate::capitalized).toList();

  private static final List<String> KEYWORDS =
      Template.spellings(
          """
          A.D. A.M. AD AM B.C. BC CC DAY Day DDD DD DY Dy D FF1 FF2 FF3 FF4 FF5 FF6 FX HH24 HH12 HH IDDD ID IW IYYY IYY IY I J
          MI MM MONTH Month MON Mon MS OF P.M. PM Q RM SSSSS SSSS SS TZH TZM TZ US WW W Y,YYY YYYY YYY YY Y
          """);

  public static TimeTemplate read(byte[] data, int start, int length) {
    return new TimeTemplate(Template.parse(new String(data, start, length, UTF_8), KEYWORDS, true));
  }

  private static String capitalized(Enum<?> constant) {
    return constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT);
  }
}
