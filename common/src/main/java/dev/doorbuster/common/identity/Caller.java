package dev.doorbuster.common.identity;

/** The holder of a verified token. {@code id} is its {@code sub}. A guest has a cart and nothing else. */
public record Caller(String id, boolean admin, boolean viewer, boolean guest) {
    public static final int MAX_ID_CHARACTERS = 128;

    public Caller(String id, boolean admin, boolean viewer) {
        this(id, admin, viewer, false);
    }
}
