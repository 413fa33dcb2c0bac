package dev.gannet.deploy.command;

import com.google.common.net.HostAndPort;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import dev.gannet.benchmarks.tpcds.TpcdsQueries;
import dev.gannet.benchmarks.tpch.TpchQueries;
import dev.gannet.coordinator.session.Sessions;
import dev.gannet.core.control.Endpoint;
import dev.gannet.core.error.SqlError;
import dev.gannet.deploy.Standalone;
import dev.gannet.metadata.MetadataLocation;
import dev.gannet.metadata.cluster.Warehouse;
import dev.gannet.objectstore.StoreLocation;
import dev.gannet.objectstore.s3.S3Location;
import dev.gannet.resources.scaling.Fleet;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads and checks the values of options. */
final class Converters {
  private Converters() {}

  /** Bytes, from text such as 512MB or 1.5g. Units are powers of 1024, as in PostgreSQL. */
  static final class Size implements ITypeConverter<Long> {
    private static final Pattern SIZE = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(?:([KMGT])I?)?B?");

    @Override
    public Long convert(String text) {
      Matcher size = SIZE.matcher(text.toUpperCase(Locale.ROOT));
      if (!size.matches()) {
        throw invalid(text, "a size, such as 512MB or 8GB");
      }
      int power = size.group(2) == null ? 0 : "KMGT".indexOf(size.group(2)) + 1;
      return (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * power);
    }
  }

  abstract static class Between implements ITypeConverter<Integer> {
    private final int min;
    private final int max;

    Between(int min, int max) {
      this.min = min;
      this.max = max;
    }

    @Override
    public Integer convert(String text) {
      Integer value = Ints.tryParse(text);
      if (value == null || value < min || value > max) {
        throw invalid(text, "a number from %d to %d".formatted(min, max));
      }
      return value;
    }
  }

  static final class Port extends Between {
    Port() {
      super(0, 65_535);
    }
  }

  static final class ExecutorCount extends Between {
    ExecutorCount() {
      super(1, Standalone.MAX_EXECUTORS);
    }
  }

  static final class NodeCount extends Between {
    NodeCount() {
      super(1, Fleet.MAX_COORDINATORS);
    }
  }

  static final class WarehouseSize extends Between {
    WarehouseSize() {
      super(1, Warehouse.MAX_EXECUTORS);
    }
  }

  static final class Streams extends Between {
    Streams() {
      super(0, Sessions.MAX_SESSIONS - 1);
    }
  }

  static final class Threads extends Between {
    Threads() {
      super(1, 4096);
    }
  }

  /** From text such as 500ms, 10s or 5min. A bare number is seconds. */
  static final class Time implements ITypeConverter<Duration> {
    private static final Pattern TIME = Pattern.compile("([1-9]\\d{0,5}) ?(ms|s|min|)");

    @Override
    public Duration convert(String text) {
      Matcher time = TIME.matcher(text);
      if (!time.matches()) {
        throw invalid(text, "a time, such as 500ms, 10s or 5min");
      }
      long count = Long.parseLong(time.group(1));
      return switch (time.group(2)) {
        case "ms" -> Duration.ofMillis(count);
        case "min" -> Duration.ofMinutes(count);
        default -> Duration.ofSeconds(count);
      };
    }
  }

  /** HOST or HOST:PORT. The host is looked up at each use, since a node's address may change. */
  static final class ControlAddress implements ITypeConverter<Endpoint> {
    @Override
    public Endpoint convert(String text) {
      try {
        HostAndPort address =
            HostAndPort.fromString(text.strip()).withDefaultPort(NodeOptions.COORDINATOR_PORT);
        if (!address.getHost().isEmpty()) {
          return new Endpoint(address.getHost(), address.getPort());
        }
      } catch (IllegalArgumentException malformed) {
        // It is refused below.
      }
      throw invalid(text, "an address, such as host:7480");
    }
  }

  static final class Warmups extends Between {
    Warmups() {
      super(0, 1_000_000);
    }
  }

  static final class Passes extends Between {
    Passes() {
      super(1, 1_000_000);
    }
  }

  static final class TpchQueryNumber extends Between {
    TpchQueryNumber() {
      super(1, TpchQueries.COUNT);
    }
  }

  static final class TpcdsQueryNumber extends Between {
    TpcdsQueryNumber() {
      super(1, TpcdsQueries.COUNT);
    }
  }

  /** Below the range some tables are empty; above it keys outgrow their integer columns. */
  static final class Scale implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      Double scale = Doubles.tryParse(text);
      if (scale != null && scale >= 0.001 && scale <= 10_000) {
        return scale;
      }
      throw invalid(text, "a scale from 0.001 to 10000");
    }
  }

  static final class Address implements ITypeConverter<InetAddress> {
    @Override
    public InetAddress convert(String text) {
      try {
        return InetAddress.getByName(text);
      } catch (UnknownHostException e) {
        throw invalid(text, "an IP address or a known host name");
      }
    }
  }

  /** Its errors leave the text out, since a URL may hold a password. */
  abstract static class Location<T> implements ITypeConverter<T> {
    abstract T parse(String text);

    @Override
    public T convert(String text) {
      try {
        return parse(text);
      } catch (SqlError e) {
        throw new TypeConversionException(e.getMessage());
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException("it is not a valid path");
      }
    }
  }

  static final class Store extends Location<StoreLocation> {
    @Override
    StoreLocation parse(String text) {
      if (text.startsWith("s3:")) {
        return S3Location.parse(text);
      } else if (text.startsWith("file:/")) {
        return new StoreLocation.Directory(Path.of(URI.create(text)));
      } else if (text.isEmpty() || text.matches("[A-Za-z0-9]*:.*")) {
        // Another URL would otherwise become a local directory with an odd name.
        throw new TypeConversionException("the store must be a directory or s3://bucket/prefix");
      }
      return new StoreLocation.Directory(Path.of(text));
    }
  }

  static final class Metadata extends Location<MetadataLocation> {
    @Override
    MetadataLocation parse(String text) {
      return MetadataLocation.parse(text);
    }
  }

  private static TypeConversionException invalid(String text, String expected) {
    return new TypeConversionException("\"%s\" is not %s".formatted(text, expected));
  }
}
