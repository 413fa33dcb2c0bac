package dev.gannet.metadata.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RetentionTest {
  @ParameterizedTest
  @CsvSource({
    "0, PT0S, 0 days",
    "7 days, P7D, 7 days",
    "1 DAY 12h, PT36H, 36 hours",
    "60s, PT1M, 1 minute",
    "1500ms, PT1.5S, 1500 milliseconds"
  })
  void readsAndWritesAmounts(String text, Duration length, String shown) {
    assertThat(Retention.parse(text)).isEqualTo(length);
    assertThat(Retention.format(length)).isEqualTo(shown);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "7",
        "-1 day",
        "1.5 days",
        "1 month",
        "days",
        "1 day x",
        "36501 days",
        "999999999999 days"
      })
  void refusesWhatIsUnclear(String text) {
    assertThatThrownBy(() -> Retention.parse(text))
        .hasMessageContaining("invalid value for parameter");
  }
}
