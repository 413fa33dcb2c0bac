package dev.gannet.functions.datetime;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class DatesTest {
  private static final LocalDate ORIGIN = LocalDate.of(2000, 1, 1);

  private static void agreesWithJava(long date) {
    LocalDate expected = ORIGIN.plusDays(date);
    long fields = Dates.fields(date);
    assertThat(LocalDate.of(Dates.year(fields), Dates.month(fields), Dates.day(fields)))
        .isEqualTo(expected);
    assertThat(Dates.of(expected.getYear(), expected.getMonthValue(), expected.getDayOfMonth()))
        .isEqualTo(date);
    assertThat(Dates.isoWeekday(date)).isEqualTo(expected.getDayOfWeek().getValue());
    assertThat(Fields.ofDate(date, DateUnit.WEEK))
        .isEqualTo(expected.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
    assertThat(ORIGIN.plusDays(Dates.plusMonths(date, -13))).isEqualTo(expected.minusMonths(13));
  }

  @Property(seed = "1")
  void theWholeRangeAgreesWithJava(
      @ForAll @LongRange(min = -2_451_545, max = 2_145_031_948) long date) {
    agreesWithJava(date);
  }

  @Test
  void leapYearsAgreeWithJava() {
    for (int year : List.of(-400, -100, 0, 1900, 2000, 2024, 2100)) {
      LongStream.range(Dates.of(year - 1, 12, 20), Dates.of(year + 1, 4, 1))
          .forEach(DatesTest::agreesWithJava);
    }
  }
}
