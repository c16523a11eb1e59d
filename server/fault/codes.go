package fault

// Code names a kind of refusal. Clients depend on these strings.
type Code string

// The codes of refusals.
const (
	NotConfigured             Code = "not_configured"
	ProfileInvalid            Code = "profile_invalid"
	RedlistInProfile          Code = "redlist_in_profile"
	ProfileDirIsDefault       Code = "profile_dir_is_default"
	DebugEndpointNotLoopback  Code = "debug_endpoint_not_loopback"
	DebugEndpointUndetermined Code = "debug_endpoint_undetermined"
	BrowserUnreachable        Code = "browser_unreachable"
	BrowserProfileMismatch    Code = "browser_profile_mismatch"
	DriverMissing             Code = "driver_missing"
	EncryptedDirClosed        Code = "encrypted_dir_closed"
	EncryptedDirUndetermined  Code = "encrypted_dir_undetermined"
	MountNotGocryptfs         Code = "mount_not_gocryptfs"
	MountUnreadable           Code = "mount_unreadable"
	ProjectRootMissing        Code = "project_root_missing"
	VolumePathRefused         Code = "volume_path_refused"
	OriginNotAllowed          Code = "origin_not_allowed"
	ForbiddenScheme           Code = "forbidden_scheme"
	TabNotOwned               Code = "tab_not_owned"
	NavigationFailed          Code = "navigation_failed"
	SnapshotStale             Code = "snapshot_stale"
	ElementStale              Code = "element_stale"
	ElementNotFound           Code = "element_not_found"
	ElementAmbiguous          Code = "element_ambiguous"
	ElementObscured           Code = "element_obscured"
	UnsupportedElement        Code = "unsupported_element"
	OptionNotFound            Code = "option_not_found"
	PageChangedDuringCapture  Code = "page_changed_during_capture"
	CaptureUnavailable        Code = "capture_unavailable"
	SensitiveValueRefused     Code = "sensitive_value_refused"
	CredentialNotBound        Code = "credential_not_bound"
	CredentialAmbiguous       Code = "credential_ambiguous"
	CredentialInvalid         Code = "credential_invalid"
	ConfirmationDenied        Code = "confirmation_denied"
	ConfirmationExpired       Code = "confirmation_expired"
	ConfirmationPending       Code = "confirmation_pending"
	ConfirmationUnavailable   Code = "confirmation_unavailable"
	LimitReached              Code = "limit_reached"
	JournalUnavailable        Code = "journal_unavailable"
	WaitTimeout               Code = "wait_timeout"
	InvalidArguments          Code = "invalid_arguments"
	ToolDenied                Code = "tool_denied"
	ModeRefused               Code = "mode_refused"
	ClassifierRefused         Code = "classifier_refused"
	UploadRefused             Code = "upload_refused"
	HandedOver                Code = "handed_over"
	InternalError             Code = "internal_error"
)

// Action names the step that lifts a refusal.
type Action string

// The values of action_expected.
const (
	OperatorOpensDirectory          Action = "operator_opens_directory"
	OperatorInstallsKdialogOrZenity Action = "operator_installs_kdialog_or_zenity"
	OperatorRestartsOrRaisesLimit   Action = "operator_restarts_or_raises_limit"
	HandleDialog                    Action = "handle_dialog"
)
