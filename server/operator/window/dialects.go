package window

import (
	"bytes"
	"fmt"
	"html"
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"diwall/server/operator/wire"
)

type zenity struct{}

func (zenity) arguments(prompt wire.Prompt) []string {
	choices := prompt.Choices
	title, text, ok := "--title="+prompt.Title, "--text="+prompt.Text, "--ok-label="+choices[len(choices)-1].Label
	if len(choices) == 1 {
		return []string{"--info", "--no-markup", title, text, ok}
	}
	arguments := []string{
		"--question", "--no-markup", "--default-cancel", fmt.Sprintf("--timeout=%.0f", prompt.Timeout.Seconds()),
		title, text, "--cancel-label=" + choices[0].Label,
	}
	for _, extra := range choices[1 : len(choices)-1] {
		arguments = append(arguments, "--extra-button="+extra.Label)
	}
	return append(arguments, ok)
}

func (zenity) choice(prompt wire.Prompt, result outcome) (string, error) {
	const ok, cancelOrExtra, timedOut = 0, 1, 5
	choices := prompt.Choices
	switch result.exitCode {
	case ok:
		return choices[len(choices)-1].ID, nil
	case cancelOrExtra:
		if len(choices) == 3 && result.stdout == choices[1].Label {
			return choices[1].ID, nil
		}
		return choices[0].ID, nil
	case timedOut:
		return "", ErrNoAnswer
	default:
		return "", ErrUnavailable
	}
}

// zenityWithoutDefault is zenity 4.0.0, where Enter presses the ok button in spite of --default-cancel.
// So that button refuses, and every other choice is an extra button.
type zenityWithoutDefault struct{}

// zenityDialect reads the version from the program's file, since asking would start GTK twice for each question.
func zenityDialect(path string) dialect {
	if program, _ := os.ReadFile(path); bytes.Contains(program, []byte("4.0.0\x00")) {
		return zenityWithoutDefault{}
	}
	return zenity{}
}

func (zenityWithoutDefault) arguments(prompt wire.Prompt) []string {
	if len(prompt.Choices) == 1 {
		return zenity{}.arguments(prompt)
	}
	arguments := []string{
		"--question", "--no-markup", fmt.Sprintf("--timeout=%.0f", prompt.Timeout.Seconds()),
		"--title=" + prompt.Title, "--text=" + prompt.Text, "--ok-label=" + prompt.Choices[0].Label,
	}
	for _, extra := range prompt.Choices[1:] {
		arguments = append(arguments, "--extra-button="+extra.Label)
	}
	return arguments
}

func (zenityWithoutDefault) choice(prompt wire.Prompt, result outcome) (string, error) {
	if _, err := (zenity{}).choice(prompt, result); err != nil {
		return "", err
	}
	for _, choice := range prompt.Choices {
		if result.stdout == choice.Label {
			return choice.ID, nil
		}
	}
	return prompt.Choices[0].ID, nil
}

// kdialog is given a list of choices and not buttons: its boxes make the first button the default,
// and report the second with the exit code of a failure.
type kdialog struct{}

func (kdialog) arguments(prompt wire.Prompt) []string {
	text := qtMarkup(prompt.Text)
	if len(prompt.Choices) == 1 {
		return []string{"--title", prompt.Title, "--ok-label", prompt.Choices[0].Label, "--msgbox", text}
	}
	arguments := []string{"--title", prompt.Title, "--radiolist", text}
	state := "on"
	for _, choice := range prompt.Choices {
		arguments = append(arguments, choice.ID, choice.Label, state)
		state = "off"
	}
	return arguments
}

// qtMarkup escapes text, since Qt guesses whether it is markup, and wraps it, since kdialog does not.
func qtMarkup(text string) string {
	const columns = 80
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.NewReplacer("\n", "<br>&nbsp;&nbsp;&nbsp;&nbsp;", `\`, "&#92;").Replace(html.EscapeString(ansi.Wrap(line, columns, "")))
	}
	return `<qt><p align="left">` + strings.Join(lines, "<br>") + "</p></qt>"
}

func (kdialog) choice(prompt wire.Prompt, result outcome) (string, error) {
	if result.exitCode < 0 || result.exitCode > 2 {
		return "", ErrUnavailable
	}
	for _, choice := range prompt.Choices {
		if result.exitCode == 0 && result.stdout == choice.ID {
			return choice.ID, nil
		}
	}
	return prompt.Choices[0].ID, nil
}

// osascript gets its words as arguments, so none is ever read as AppleScript.
type osascript struct{}

func (osascript) arguments(prompt wire.Prompt) []string {
	arguments := []string{
		"-e", "on run argv",
		"-e", "button returned of (display dialog (item 2 of argv) with title (item 1 of argv) buttons (items 3 thru -1 of argv) default button 1 cancel button 1)",
		"-e", "end run",
		prompt.Title, prompt.Text,
	}
	for _, choice := range prompt.Choices {
		arguments = append(arguments, choice.Label)
	}
	return arguments
}

func (osascript) choice(prompt wire.Prompt, result outcome) (string, error) {
	const userCancelled = "(-128)"
	for _, choice := range prompt.Choices {
		if result.exitCode == 0 && result.stdout == choice.Label {
			return choice.ID, nil
		}
	}
	if strings.Contains(result.stderr, userCancelled) {
		return prompt.Choices[0].ID, nil
	}
	return "", ErrUnavailable
}
