/**
 * The dice of the Bunko-Poker assignment. If the environment variable FIVEDICE_DICE holds groups of
 * five digits, separated by spaces, those are the throws. Without it the dice are random.
 */
public class Dice {
    // Nothing is imported, so that this body can stand in for that of any other class Dice.
    private static final String GIVEN = System.getenv("FIVEDICE_DICE");
    private static final java.util.Random RANDOM = new java.util.Random();
    private static int thrown = 0;

    /** Throws five dice, and returns them as digits in no particular order, such as "41464". */
    public static String roll() {
        if (GIVEN == null) {
            char[] dice = new char[5];
            for (int i = 0; i < dice.length; i++) {
                dice[i] = (char) ('1' + RANDOM.nextInt(6));
            }
            return new String(dice);
        }
        String[] groups = GIVEN.trim().split(" +");
        if (thrown == groups.length) {
            throw new IllegalStateException(
                "FIVEDICE_DICE has no more throws: the game should have ended by now.");
        }
        return groups[thrown++];
    }

    /** Returns the same dice in ascending order, such as "14446". */
    public static String ordered(String dice) {
        char[] digits = dice.toCharArray();
        java.util.Arrays.sort(digits);
        return new String(digits);
    }
}
