package dev.gannet.functions.kernel;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.BytesVectorBuilder;
import dev.gannet.core.vector.DoubleVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.LongVector;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Writes the class of one {@link Loop}. A loop shared by all functions would see many call targets
 * and inline none; with a class of its own, each is compiled as if written by hand.
 */
final class LoopGenerator {
  private static final int ARGUMENTS = 1;
  private static final int NULLS = 2;
  private static final int ROWS = 3;
  private static final int OUTPUT = 4;

  private final ScalarMethod target;
  private final CodeBuilder code;

  /** Each pushes one Java argument for the current row. */
  private final List<Runnable> loads = new ArrayList<>();

  private final int row;

  private LoopGenerator(ScalarMethod target, CodeBuilder code) {
    this.target = target;
    this.code = code;
    code.iconst_0();
    this.row = store(int.class);
  }

  static Loop generate(ScalarMethod target, int constants, boolean hasNulls) {
    Class<?> owner = target.method().getDeclaringClass();
    byte[] bytes =
        ClassFile.of()
            .build(
                ClassDesc.of(owner.getName() + "$" + target.method().getName()),
                type ->
                    type.withInterfaceSymbols(describe(Loop.class))
                        .withMethodBody(
                            INIT_NAME,
                            MTD_void,
                            ClassFile.ACC_PUBLIC,
                            code ->
                                code.aload(0)
                                    .invokespecial(CD_Object, INIT_NAME, MTD_void)
                                    .return_())
                        .withMethodBody(
                            "run",
                            describe(
                                void.class,
                                FlatVector[].class,
                                boolean[].class,
                                int.class,
                                Object.class),
                            ClassFile.ACC_PUBLIC,
                            code -> new LoopGenerator(target, code).body(constants, hasNulls)));
    try {
      return (Loop)
          MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
              .defineHiddenClass(bytes, true, ClassOption.NESTMATE)
              .lookupClass()
              .getConstructor()
              .newInstance();
    } catch (ReflectiveOperationException e) {
      throw SqlError.internal("cannot load the loop of %s", target.method()).causedBy(e);
    }
  }

  private void body(int constants, boolean hasNulls) {
    for (int i = 0; i < target.arguments().size(); i++) {
      prepareArgument(i, (constants >> i & 1) != 0);
    }
    code.aload(OUTPUT).checkcast(describe(outputType()));
    int output = store(Object.class);

    Label end = code.newLabel();
    Label next = code.newLabel();
    Label top = code.newBoundLabel();
    code.iload(row).iload(ROWS).if_icmpge(end);
    if (hasNulls) {
      Label present = code.newLabel();
      code.aload(NULLS).iload(row).baload().ifeq(present);
      if (target.primitiveResult() == null) {
        code.aload(output).invokevirtual(describe(VectorBuilder.class), "addNull", MTD_void);
      }
      code.goto_(next).labelBinding(present);
    }
    computeRow(output);
    code.labelBinding(next).iinc(row, 1).goto_(top).labelBinding(end).return_();
  }

  private Class<?> outputType() {
    Class<?> primitive = target.primitiveResult();
    if (primitive != null) {
      return primitive == double.class ? double[].class : long[].class;
    }
    return target.writesText() ? BytesVectorBuilder.class : VectorBuilder.class;
  }

  private void prepareArgument(int index, boolean constant) {
    Class<?> type = target.arguments().get(index);
    code.aload(ARGUMENTS).loadConstant(index).aaload();
    int vector = store(Object.class);
    if (type == byte[].class) {
      int data = field(vector, BytesVector.class, "data", byte[].class);
      int starts = field(vector, BytesVector.class, "starts", int[].class);
      int lengths = field(vector, BytesVector.class, "lengths", int[].class);
      loads.add(() -> code.aload(data));
      addLoad(int.class, constant, () -> code.aload(starts).iload(row).iaload());
      addLoad(int.class, constant, () -> code.aload(lengths).iload(row).iaload());
    } else if (type == double.class) {
      int values = field(vector, DoubleVector.class, "values", double[].class);
      addLoad(type, constant, () -> code.aload(values).iload(row).daload());
    } else if (type.isPrimitive()) {
      int values = field(vector, LongVector.class, "values", long[].class);
      addLoad(type, constant, () -> loadInteger(values, type));
    } else {
      addLoad(type, constant, () -> loadObject(vector, type));
    }
  }

  private void loadInteger(int values, Class<?> type) {
    code.aload(values).iload(row).laload();
    if (type != long.class) {
      code.l2i();
    }
  }

  private void loadObject(int vector, Class<?> type) {
    if (Arrays.stream(type.getDeclaredMethods()).anyMatch(m -> m.getName().equals("read"))) {
      loadEncoded(vector, type);
      return;
    }
    code.aload(vector).iload(row);
    if (type == String.class) {
      callSupport("string", String.class, FlatVector.class, int.class);
    } else {
      code.invokeinterface(describe(Vector.class), "get", describe(Object.class, int.class))
          .checkcast(describe(type));
    }
  }

  private void loadEncoded(int vector, Class<?> type) {
    code.aload(field(vector, BytesVector.class, "data", byte[].class));
    code.aload(field(vector, BytesVector.class, "starts", int[].class)).iload(row).iaload();
    code.aload(field(vector, BytesVector.class, "lengths", int[].class)).iload(row).iaload();
    code.invokestatic(
        describe(type),
        "read",
        describe(type, byte[].class, int.class, int.class),
        type.isInterface());
  }

  /** A constant is read once, before the loop, while the row is still 0. */
  private void addLoad(Class<?> type, boolean constant, Runnable load) {
    if (constant) {
      load.run();
      int slot = store(type);
      loads.add(() -> code.loadLocal(kind(type), slot));
    } else {
      loads.add(load);
    }
  }

  private void computeRow(int output) {
    Method method = target.method();
    Class<?> result = method.getReturnType();
    code.aload(output);
    if (target.primitiveResult() != null) {
      code.iload(row);
    }
    loads.forEach(Runnable::run);
    if (target.writesText()) {
      code.aload(output)
          .invokevirtual(
              describe(BytesVectorBuilder.class), "buffer", describeGetter(ByteSink.class));
    }
    code.invokestatic(
        describe(method.getDeclaringClass()),
        method.getName(),
        describe(result, method.getParameterTypes()),
        method.getDeclaringClass().isInterface());
    if (target.writesText()) {
      if (result == void.class) {
        code.iconst_1();
      }
      callSupport("close", void.class, BytesVectorBuilder.class, boolean.class);
    } else if (result == double.class) {
      code.dastore();
    } else if (result == long.class) {
      code.lastore();
    } else if (result.isPrimitive()) {
      code.i2l().lastore();
    } else {
      callSupport("add", void.class, VectorBuilder.class, Object.class);
    }
  }

  private void callSupport(String name, Class<?> result, Class<?>... parameters) {
    code.invokestatic(describe(Loop.class), name, describe(result, parameters), true);
  }

  /** Copies a component of a vector to a new local. */
  private int field(int vector, Class<?> vectorType, String name, Class<?> type) {
    code.aload(vector)
        .checkcast(describe(vectorType))
        .invokevirtual(describe(vectorType), name, describeGetter(type));
    return store(type);
  }

  /** Moves the top of the stack to a new local. */
  private int store(Class<?> type) {
    int slot = code.allocateLocal(kind(type));
    code.storeLocal(kind(type), slot);
    return slot;
  }

  private static TypeKind kind(Class<?> type) {
    return TypeKind.from(type).asLoadable();
  }

  private static ClassDesc describe(Class<?> type) {
    return ClassDesc.ofDescriptor(type.descriptorString());
  }

  private static MethodTypeDesc describeGetter(Class<?> result) {
    return MethodTypeDesc.of(describe(result));
  }

  private static MethodTypeDesc describe(Class<?> result, Class<?>... parameters) {
    return MethodTypeDesc.of(
        describe(result), Arrays.stream(parameters).map(p -> describe(p)).toList());
  }
}
