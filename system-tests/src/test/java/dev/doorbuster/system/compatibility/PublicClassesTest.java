package dev.doorbuster.system.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.system.harness.Project;
import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.cmp.JarArchiveComparatorOptions.OverrideCompatibilityChange;
import japicmp.config.Options;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibilityChangeType;
import japicmp.model.JApiSemanticVersionLevel;
import japicmp.output.OutputFilter;
import japicmp.output.stdout.StdoutOutputGenerator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import javassist.CtClass;
import javassist.Modifier;
import javassist.NotFoundException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Code that was compiled against the last release's public classes must still link with today's. */
@Tag("slow")
class PublicClassesTest {
    @TempDir
    Path folder;

    static List<String> releasedModules() throws IOException, InterruptedException {
        try (Stream<Path> folders = Files.list(Release.LAST.sources())) {
            return folders.filter(module -> Files.exists(module.resolve("src/main/java")))
                    .map(module -> module.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("releasedModules")
    void aModuleKeepsItsPublicClassesAndTheirMembers(String module) throws IOException, InterruptedException {
        Path classes = Path.of(module, "target", "classes");

        assertThat(breakingChanges(Release.LAST.compiled().resolve(classes), Project.ROOT.resolve(classes)))
                .isEmpty();
    }

    @Test
    void aRemovedOrHiddenClassAndAChangedSignatureAreFoundButAnAdditionIsAllowed() throws IOException {
        Path released = compile("public class Shop { public void sell(int units) {} void hidden() {} }");
        Path extended = compile("public class Shop { public void sell(int units) {} public void close() {} }");
        Path changed = compile("public class Shop { public void sell(long units) {} }");

        assertThat(breakingChanges(released, extended)).isEmpty();
        assertThat(breakingChanges(released, compile("class Shop { public void sell(int units) {} }")))
                .contains("Shop");
        assertThat(breakingChanges(released, compile("class Renamed {}"))).contains("REMOVED CLASS", "Shop");
        assertThat(breakingChanges(released, changed)).contains("REMOVED METHOD", "sell(int)");
    }

    @Test
    void aNestedTypeCountsOnlyIfAnotherPackageCanNameIt() throws IOException {
        assertThat(breakingChanges(
                        compile("public interface Shop { record Till() {} }"), compile("public interface Shop {}")))
                .contains("REMOVED CLASS", "Shop$Till");
        assertThat(breakingChanges(compile("interface Shop { record Till() {} }"), compile("interface Shop {}")))
                .isEmpty();
    }

    @Test
    void aCloneWithoutTheReleaseIsToldSo() {
        assertThatThrownBy(new Release("0".repeat(40))::sources).hasMessageContaining("is not in this clone");
    }

    /** The report of japicmp, or nothing if no change breaks a caller. */
    private String breakingChanges(Path releasedClasses, Path todaysClasses) throws IOException {
        Options options = Options.newDefault();
        options.setOutputOnlyBinaryIncompatibleModifications(true);
        // A release may extend a class of a library that is no longer a dependency.
        options.setIgnoreMissingClasses(true);
        JarArchiveComparatorOptions rules = JarArchiveComparatorOptions.of(options);
        // Giving an interface's abstract method a default body breaks neither its callers nor its implementations.
        rules.addOverrideCompatibilityChange(new OverrideCompatibilityChange(
                JApiCompatibilityChangeType.METHOD_ABSTRACT_NOW_DEFAULT, true, true, JApiSemanticVersionLevel.MINOR));
        List<JApiClass> classes =
                new ArrayList<>(new JarArchiveComparator(rules).compare(jar(releasedClasses), jar(todaysClasses)));
        assertThat(classes).as("the classes in %s", releasedClasses).isNotEmpty();
        classes.removeIf(PublicClassesTest::wasInsideAHiddenClass);
        // This leaves the classes that are public and have a breaking change.
        new OutputFilter(options).filter(classes);
        return classes.isEmpty() ? "" : new StdoutOutputGenerator(options, classes).generate();
    }

    /** A type inside a package-private interface is marked public, but no other package can name it. */
    private static boolean wasInsideAHiddenClass(JApiClass compared) {
        try {
            CtClass outer = compared.getOldClass().isEmpty()
                    ? null
                    : compared.getOldClass().get().getDeclaringClass();
            return outer != null && !Modifier.isPublic(outer.getModifiers());
        } catch (NotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    private JApiCmpArchive jar(Path classes) throws IOException {
        Path jar = Files.createTempFile(folder, "classes", ".jar");
        run("jar", "--create", "--no-compress", "--file", jar.toString(), "-C", classes.toString(), ".");
        return new JApiCmpArchive(jar.toFile(), "");
    }

    private Path compile(String shopSource) throws IOException {
        Path classes = Files.createTempDirectory(folder, "classes");
        Path source = Files.writeString(classes.resolve("Shop.java"), shopSource);
        run("javac", "-proc:none", "--release", "17", source.toString());
        return classes;
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .as("the exit code of %s", tool)
                .isZero();
    }
}
