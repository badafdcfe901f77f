package dev.doorbuster.cli.rehearsal.timeline;

/** The kinds of answer that are told apart over time. */
public enum Outcome {
    ACCEPTED("Purchase accepted (202)"),
    SERVED("Pages, entries, polls and payments (200, 201, 304)"),
    REFUSED("Sold out, or otherwise refused (409)"),
    RETRY("Try again (429, 503)"),
    NONE("No answer"),
    OTHER("Any other status");

    private final String label;

    Outcome(String label) {
        this.label = label;
    }

    static Outcome of(int status) {
        return switch (status) {
            case 202 -> ACCEPTED;
            case 200, 201, 304 -> SERVED;
            case 409 -> REFUSED;
            case 429, 503 -> RETRY;
            case 0 -> NONE;
            default -> OTHER;
        };
    }

    public String label() {
        return label;
    }
}
