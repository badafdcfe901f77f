package dev.doorbuster.cli.stack;

import dev.doorbuster.cli.host.Executable;
import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.host.Installer;
import dev.doorbuster.cli.host.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A server program that fits a data folder. The folder remembers which server made its data, and gets no other. */
record ServerBinary(Executable executable, Engine engine) {

    static ServerBinary choose(Role role, Program program, DataFolder data, Installer installer)
            throws IOException, InterruptedException {
        Path files = data.root().resolve(role.label());
        Path note = data.root().resolve(role.label() + ".engine");
        Optional<Engine> maker =
                Files.exists(files) && Files.exists(note) ? Engine.parse(Files.readString(note)) : Optional.empty();
        if (Files.exists(files) && maker.isEmpty()) {
            throw new Failure("%s does not say which server made %s; choose another --data".formatted(note, files));
        }
        Optional<Executable> found = installer.provide(
                program,
                candidate -> Engine.parse(candidate.version())
                        .filter(engine -> maker.map(engine::opensDataOf).orElse(engine.supported()))
                        .isPresent());
        if (found.isEmpty()) {
            throw maker.map(engine ->
                            new Failure("%s was made by %s, which is not here; install it, or choose another --data"
                                    .formatted(files, engine)))
                    .orElseGet(() -> missing(role, program));
        }
        Engine engine = Engine.parse(found.get().version()).orElseThrow();
        data.write(role.label() + ".engine", engine + "\n");
        return new ServerBinary(found.get(), engine);
    }

    static Failure missing(Role role, Program program) {
        return new Failure("install %s, or micromamba to have it installed, or name a running server in %s"
                .formatted(program.wanted(), role.urlVariable()));
    }
}
