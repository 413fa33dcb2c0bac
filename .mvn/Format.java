import com.google.googlejavaformat.java.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Gives google-java-format, which takes no directories, every module's sources. */
final class Format {
  public static void main(String[] args) throws Exception {
    boolean reformat = Boolean.getBoolean("reformat");
    List<String> arguments =
        new ArrayList<>(
            reformat ? List.of("--replace") : List.of("--dry-run", "--set-exit-if-changed"));
    arguments.addAll(sources());
    PrintWriter out = new PrintWriter(System.out, true);
    int status = new Main(out, out, System.in).format(arguments.toArray(String[]::new));
    if (status != 0 && !reformat) {
      out.println("These files are not formatted. To fix them, run: mvn -N initialize -Dreformat");
    }
    System.exit(status);
  }

  private static List<String> sources() throws IOException {
    List<String> sources = new ArrayList<>(List.of(".mvn/Format.java"));
    try (Stream<Path> modules = Files.list(Path.of(""))) {
      for (Path root :
          modules.map(module -> module.resolve("src")).filter(Files::isDirectory).toList()) {
        try (Stream<Path> files = Files.walk(root)) {
          files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(sources::add);
        }
      }
    }
    return sources;
  }
}
