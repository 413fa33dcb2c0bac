package dev.gannet.functions.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class MathFunctionsTest {
  @Test
  void sleepEndsOnInterrupt() {
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> MathFunctions.sleep(3600))
        .isInstanceOfSatisfying(
            SqlError.class, error -> assertThat(error.state()).isEqualTo(SqlState.QUERY_CANCELED));
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void expUndoesLn() {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 200; i++) {
      BigDecimal value = BigDecimal.valueOf(random.nextLong(1, Long.MAX_VALUE), random.nextInt(60));
      int digits = random.nextInt(20, 300);
      assertThat(Series.exp(Series.ln(value, digits), digits).round(new MathContext(digits)))
          .isEqualByComparingTo(value);
    }
  }
}
