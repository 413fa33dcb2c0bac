package dev.gannet.core.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.control.CoordinatorCalls;
import dev.gannet.core.control.ExecutorCalls;
import dev.gannet.core.control.SessionCalls;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Comparison;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Signature;
import dev.gannet.core.plan.PlanNode;
import dev.gannet.core.storage.WriteResult;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

class MessageCodecTest {
  private static final Set<Class<?>> CONTAINERS =
      Set.of(List.class, Set.class, Map.class, Optional.class, CompletableFuture.class);

  private record Pair(Object left, Object right) {}

  private static final List<Object> SAMPLE =
      Arrays.asList(
          null,
          new Expr.Apply(
              Signature.of("+", TypeKind.NUMERIC),
              List.of(
                  new Expr.Literal(Numeric.of(new BigDecimal("-1.50")), SqlType.NUMERIC),
                  new Expr.Literal(new Interval(1, -2, 3), SqlType.INTERVAL),
                  new Expr.Literal(-0.0, SqlType.FLOAT8),
                  new Expr.Literal(null, SqlType.varchar(3))),
              SqlType.NUMERIC),
          Map.of("é😀", Set.of(Comparison.EQ), "", Set.of()),
          new Pair(Optional.empty(), Optional.of(Bytes.of("x"))),
          new Pair(OptionalInt.of(3), OptionalLong.empty()),
          new Pair(Instant.ofEpochSecond(-5, 7), Duration.ofNanos(-1)),
          new Pair(new UUID(1, -1), ZoneId.of("Asia/Tokyo")),
          new Pair(RoaringBitmap.bitmapOf(1, 70_000), BitSet.valueOf(new long[] {5})),
          List.of((byte) -1, (short) -2, 'c', 1.5f, Long.MIN_VALUE, true));

  private static byte[] encode(Object value) {
    ByteBuf out = Unpooled.buffer();
    MessageWriter.write(out, value);
    return ByteBufUtil.getBytes(out);
  }

  private static Object decode(byte[] bytes) {
    return MessageReader.read(Unpooled.wrappedBuffer(bytes));
  }

  @Test
  void valuesComeBackEqual() {
    assertThat(decode(encode(SAMPLE))).isEqualTo(SAMPLE);
  }

  @Test
  void aSharedRecordIsSentOnce() {
    Object tree = 1;
    for (int depth = 0; depth < 100; depth++) {
      tree = new Pair(tree, tree);
    }
    byte[] bytes = encode(tree);
    assertThat(bytes.length).isLessThan(1000);
    Pair copy = (Pair) decode(bytes);
    assertThat(copy.left()).isSameAs(copy.right());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"java.util.ArrayList", "dev.gannet.core.control.InProcessRpc", "dev.gannet.None"})
  void onlyOurRecordsCanBeNamed(String name) {
    ByteBuf message = Unpooled.buffer().writeByte(Tag.RECORD.ordinal()).writeShort(0);
    Leaf.writeString(message, name);
    assertThatThrownBy(() -> MessageReader.read(message))
        .hasMessageContaining("is not a type of message");
  }

  @Test
  void aMessageThatIsCutShortIsRefused() {
    byte[] whole = encode(SAMPLE);
    for (int length = 0; length < whole.length; length++) {
      byte[] part = Arrays.copyOf(whole, length);
      assertThatThrownBy(() -> decode(part))
          .isInstanceOfSatisfying(
              SqlError.class, e -> assertThat(e.state()).isEqualTo(SqlState.PROTOCOL_VIOLATION));
    }
  }

  /** Fails when a plan node gains a field that could not leave its process. */
  @Test
  void everyTypeInATasksCallsCanBeSent() {
    Set<Type> seen = new HashSet<>();
    for (Class<?> calls :
        List.of(ExecutorCalls.class, CoordinatorCalls.class, SessionCalls.class)) {
      for (Method method : calls.getMethods()) {
        check(method.getGenericReturnType(), seen);
        Stream.of(method.getGenericParameterTypes()).forEach(type -> check(type, seen));
      }
    }
    assertThat(seen).contains(PlanNode.Join.class, Expr.Literal.class, WriteResult.class);
  }

  private static void check(Type type, Set<Type> seen) {
    if (!seen.add(type)) {
      return;
    } else if (type instanceof ParameterizedType generic) {
      assertThat(CONTAINERS).contains((Class<?>) generic.getRawType());
      Stream.of(generic.getActualTypeArguments()).forEach(argument -> check(argument, seen));
      return;
    }
    Class<?> plain = (Class<?>) type;
    if (plain.isPrimitive()
        || plain.isEnum()
        || plain == Object.class
        || Leaf.indexOf(plain) >= 0) {
      return;
    } else if (plain.isSealed()) {
      Stream.of(plain.getPermittedSubclasses()).forEach(member -> check(member, seen));
    } else {
      assertThat(Shape.isAllowed(plain)).as("%s can be sent", plain).isTrue();
      Stream.of(plain.getRecordComponents())
          .map(RecordComponent::getGenericType)
          .forEach(component -> check(component, seen));
    }
  }
}
